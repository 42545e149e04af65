#!/usr/bin/env bats
# `make doctor` on set-ups that are broken in scratch folders, with two lessons.

load ../support/helpers

setup() {
    use_drivers pocl
    vendors=$OCL_ICD_VENDORS
    copy_workbook "$BATS_TEST_TMPDIR/my wörk book"
    cd "$BATS_TEST_TMPDIR/my wörk book" || return
    find lessons -mindepth 1 -maxdepth 1 ! -name '01-*' ! -name '07-*' -exec rm -r {} +
}

# add_bad_driver [COMPILER_FLAG]
add_bad_driver() {
    "${CC:-cc}" -shared -fPIC "$@" tests/doctor/bad-driver.c -o "$vendors/bad.so"
    echo "$vendors/bad.so" >"$vendors/bad.icd"
}

@test "a sound set-up has no fault, and the device is the one that lessons use" {
    device=$(lessons/07-arguments/lesson | sed -n 's/^Device: //p')
    run make doctor
    expect_status 0
    expect_output "pocl.icd: $device built and ran a kernel" "The lessons will use: $device" \
        "2 of 2 lessons ran" "No faults."
}

@test "it follows OPENCL_DEVICE, and tries every device" {
    use_drivers pocl oclgrind
    OPENCL_DEVICE=oclgrind run make doctor
    expect_status 0
    expect_output "The lessons will use: Oclgrind"
    [[ $(grep -c 'built and ran a kernel' <<<"$output") == 2 ]]
}

@test "a platform with no device is a note" {
    needs rusticl
    cp /etc/OpenCL/vendors/rusticl.icd "$vendors"
    unset RUSTICL_ENABLE
    run make doctor
    expect_status 0
    expect_output "note   $vendors/rusticl.icd: rusticl has no device" "No faults."
}

@test "it names the lessons that lack a package or a feature" {
    cp -R lessons/07-arguments lessons/40-package
    edit lessons/40-package/Makefile include $'NEEDS = cxx\ninclude'
    cp -R lessons/07-arguments lessons/41-feature
    edit lessons/41-feature/main.c 'cl_int status;' 'skip_lesson("no time travel"); cl_int status;'
    CXX=no-such-compiler run make doctor CFLAGS=-O0
    expect_status 0
    expect_output "40-package can't run" opencl-clhpp "41-feature can't run" "no time travel" \
        "2 of 4 lessons ran" "No faults."
}

@test "a lesson that fails is a fault" {
    edit lessons/07-arguments/add.cl "*a + *b" "*a - *b"
    run make doctor
    expect_failure
    expect_output "FAULT  07-arguments fails"
}

@test "with no headers, it names the package and still tries the device" {
    mkdir -p ../hidden/CL
    echo '#error there is no such header' >../hidden/CL/cl.h
    rm -r build
    run make doctor CPPFLAGS=-I../hidden
    expect_failure
    expect_output "FAULT  The compiler can't find the OpenCL headers" "headers" "Install" \
        "built and ran a kernel" "the lessons can't be built"
}

@test "with no compiler, it names the package and still reads the .icd files" {
    echo /no/such/driver.so >"$vendors/gone.icd"
    rm -r build
    run make doctor CC=no-such-compiler
    expect_failure
    expect_output "FAULT  There is no C compiler" gcc "pocl.icd names" "/no/such/driver.so is missing"
}

@test "an empty vendors folder" {
    use_drivers
    run make doctor
    expect_failure
    expect_output "FAULT  There is no .icd file in $OCL_ICD_VENDORS" "unset OCL_ICD_VENDORS" PoCL
}

@test "an .icd that is empty or names a missing library is a fault, but PoCL goes on" {
    echo libno-such-driver.so >"$vendors/gone.icd"
    touch "$vendors/empty.icd"
    run make doctor
    expect_status 0
    expect_output "FAULT  $vendors/gone.icd: loading libno-such-driver.so fails" "gone.icd.off" \
        "FAULT  $vendors/empty.icd is empty" "2 of 2 lessons ran" "2 faults"
    rm "$vendors"/*pocl*.icd
    run make doctor
    expect_failure
    expect_output "No device works"
}

@test "a driver that crashes is named, and its remedy works" {
    add_bad_driver
    run make doctor
    expect_failure
    expect_output "FAULT  $vendors/bad.icd: the driver crashes (SIGSEGV)" "built and ran a kernel" \
        "With every driver loaded"
    eval "$(grep '^ *mv ' <<<"$output")"
    make doctor
}

@test "a driver that hangs is named" {
    use_drivers
    vendors=$OCL_ICD_VENDORS
    add_bad_driver -DHANG
    run make doctor TIME_LIMIT=2
    expect_failure
    expect_output "FAULT  $vendors/bad.icd: the driver hangs" "bad.icd.off"
}

@test "an unusable PoCL cache" {
    touch ../file
    POCL_CACHE_DIR=$BATS_TEST_TMPDIR/file/cache run make doctor
    expect_failure
    expect_output "PoCL can't use its cache, $BATS_TEST_TMPDIR/file/cache" "export POCL_CACHE_DIR="
}

@test "variables that send the loader astray, or hide the device" {
    OCL_ICD_VENDORS=/no/such/folder run make doctor
    expect_failure
    expect_output "FAULT  OCL_ICD_VENDORS=/no/such/folder" "unset OCL_ICD_VENDORS"
    OCL_ICD_FILENAMES=/no/such/driver.so run make doctor
    expect_output "OCL_ICD_FILENAMES=/no/such/driver.so" "the library /no/such/driver.so is missing"
    POCL_DEVICES=none run make doctor
    expect_failure
    expect_output "note   POCL_DEVICES=none" "unset OCL_ICD_VENDORS POCL_DEVICES"
    refuse_output cache
}

@test "an OPENCL_DEVICE that matches nothing" {
    OPENCL_DEVICE=abacus run make doctor
    expect_failure
    expect_output "FAULT  OPENCL_DEVICE=abacus matches none" "0:0" "unset OPENCL_DEVICE" "1 fault"
}
