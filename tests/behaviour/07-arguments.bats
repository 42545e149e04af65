#!/usr/bin/env bats

load ../support/helpers

setup() {
    copy_lesson 07-arguments
}

@test "adds 20 and 50 both ways" {
    run ./lesson
    expect_status 0
    expect_output "Through buffers: 20 + 50 = 70" "By value:        20 + 50 = 70"
}

@test "adds the reader's numbers, up to the ends of int" {
    run ./lesson -2147483648 2147483647
    expect_status 0
    expect_output "= -1"
}

@test "refuses what is not two numbers with a sum that fits" {
    for arguments in "5" "five 6" "5 6x" "1.5 2" "2147483648 0" "2147483647 1"; do
        # shellcheck disable=SC2086 # each is a list of words
        run ./lesson $arguments
        expect_status 2
    done
}

@test "fails when either kernel is wrong" {
    edit add.cl "*a + *b" "*a - *b"
    run ./lesson
    expect_status 1
    edit add.cl "*a - *b" "*a + *b"
    edit add.cl "*sum = a + b;" ""
    run ./lesson
    expect_status 1
}

@test "fails when a kernel does nothing, whatever the sum" {
    edit add.cl "*sum = a + b;" ""
    run ./lesson -336211 0
    expect_status 1
}
