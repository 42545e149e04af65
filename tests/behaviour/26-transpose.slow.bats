#!/usr/bin/env bats

load ../support/helpers

setup() {
    copy_lesson 26-transpose
}

@test "climbs five rungs within 80 columns, at awkward sizes" {
    for size in "1 1" "1 97" "131 65"; do
        # shellcheck disable=SC2086 # each is two words
        run ./lesson $size
        expect_status 0
        (($(grep -c '|.*|' <<<"$output") == 6))
        expect_output predicted "limit: a plain copy"
        [[ -z $(awk '/\|/ && length > 80' <<<"$output") ]]
    done
}

@test "refuses a size that is not one, or is too large for the device" {
    for size in 0 -5 many 99999999999999999999; do
        run ./lesson 5 "$size"
        expect_status 2
    done
    run ./lesson 500000
    expect_status 1
    expect_output "Too large for this device"
}

@test "a rung that misses one column is reported and not timed" {
    edit ladder.cl "left + i < columns" "left + i + 1 < columns"
    run ./lesson 37 70
    expect_status 1
    expect_output "padded tile            gave a wrong result"
    (($(grep -c '|.*|' <<<"$output") == 4))
}

@test "the last rung is the library's own file" {
    edit ../../kernels/transpose/transpose.cl "along += BLOCK_WIDTH" "along += 32"
    OPENCL_DEVICE=cpu run ./lesson 37 70
    expect_status 1
    expect_output "the library            gave a wrong result"
}

@test "a mistake in the library's file is shown with its name and line" {
    edit ../../kernels/transpose/transpose.cl "out + x * rows + y" "out + x * rowz + y"
    line=$(grep -n rowz ../../kernels/transpose/transpose.cl | cut -d : -f 1)
    OPENCL_DEVICE=cpu run ./lesson 37 70
    expect_status 1
    expect_output "owb_transpose failed" "kernels/transpose/transpose.cl:$line:" "x * rowz + y"
}

@test "builds without a warning, however narrow the CPU's registers are" {
    POCL_KERNELLIB_NAME=sse2 POCL_KERNEL_CACHE=0 run ./lesson 37 70
    expect_status 0
    refuse_output warning
}
