#!/usr/bin/env bats
# The checks of tests/lessons/faults.bats, for the lessons that skip parts on an
# older PoCL.

load ../support/helpers
load shim

check_on_newer_pocl() {
    use_shim
    export OCL_ICD_VENDORS=$ROOT/build/conda/pocl/etc/OpenCL/vendors
    [[ -d $OCL_ICD_VENDORS ]] || skip "there is no newer PoCL in build/conda/pocl"
    check_lesson "$1"
}

@test "lesson 22 releases each object and names each failure on a newer PoCL" {
    check_on_newer_pocl 22-shared-memory
}

@test "lesson 23 releases each object and names each failure on a newer PoCL" {
    check_on_newer_pocl 23-sub-groups
}

@test "lesson 24 releases each object and names each failure on a newer PoCL" {
    check_on_newer_pocl 24-spirv
}
