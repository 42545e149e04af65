#!/usr/bin/env bats
# What `make portability` makes of its results, with one lesson in a copy.

load ../support/helpers

setup() {
    needs pocl
    copy_workbook "$BATS_TEST_TMPDIR/copy"
    cd "$BATS_TEST_TMPDIR/copy" || return
    find lessons -mindepth 1 -maxdepth 1 ! -name '07-*' -exec rm -r {} +
    rm -rf book/portability
    unset SAMPLED
    # As if PoCL were the only runtime: the verdict needs no more.
    # shellcheck disable=SC2016 # the script expands this
    edit tests/portability/on-runtime.sh 'case $1 in' '[[ $1 == pocl ]] || exit 77; case $1 in'
}

@test "records real results, says which runtime is absent, and makes the table" {
    run make portability-record
    expect_status 0
    expect_output "pocl: 1 passed" "pocl7: skipped"
    run book/tools/run.sh portability
    expect_output "07-arguments/README.md) | right |"
}

@test "a wrong lesson fails it, and is not recorded" {
    edit lessons/07-arguments/add.cl "*a + *b" "*a - *b"
    run make portability-record
    expect_failure
    expect_output "FAIL  07-arguments"
    [[ ! -e book/portability ]]
}

@test "a lesson that is skipped everywhere fails it" {
    cp -R lessons/07-arguments lessons/40-shy
    edit lessons/40-shy/main.c "cl_int a = 20" 'skip_lesson("shy"); cl_int a = 20'
    run make portability
    expect_failure
    expect_output "40-shy passed on no runtime"
}
