#!/usr/bin/env bats
# Every program in this folder, on each kind of device that a CPU can play.
load ../support/helpers

# each_program COMMAND...: run COMMAND with {} standing for each test program.
each_program() {
    local source program
    for source in "$ROOT"/tests/kernels/*.c; do
        program=$ROOT/build/kernel-tests/$(basename "$source" .c)
        echo "$program"
        run "${@/#'{}'/$program}"
        expect_status 0
        # Oclgrind's reports follow a line that names the kernel or the call.
        refuse_output "Kernel:"
        refuse_output "Oclgrind - "
    done
}

@test "the kernels match the host on PoCL" {
    use_drivers pocl
    each_program {}
}

@test "the kernels match the host with groups of at most 64" {
    use_drivers pocl
    each_program env POCL_MAX_WORK_GROUP_SIZE=64 {} --small
}

@test "the kernels match the host with groups of 1" {
    use_drivers pocl
    each_program env POCL_MAX_WORK_GROUP_SIZE=1 {} --small
}

@test "Oclgrind finds no race, overrun or misused call" {
    needs oclgrind
    each_program under_oclgrind {} --small
}
