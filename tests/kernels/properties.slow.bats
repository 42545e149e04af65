#!/usr/bin/env bats
# Every program in this folder, on PoCL and Oclgrind. tests/profiles/ runs them
# within other devices' limits.
load ../support/helpers
load support/programs

setup() {
    cd "$BATS_TEST_DIRNAME" || return
    programs=(*.c)
    cd "$ROOT" || return
}

@test "the kernels match the host on PoCL, for every type" {
    use_drivers pocl
    for program in "${programs[@]}"; do
        if sample library/wide "$program" >/dev/null; then
            each_program "$program" {} --wide
        else
            each_program "$program" {}
        fi
    done
}

@test "rusticl's own compiler gets the sort right" {
    use_drivers rusticl
    each_program sort.c {}
}

@test "Oclgrind finds no race, overrun or misused call" {
    needs oclgrind
    each_program "$(sample library/oclgrind "${programs[@]}")" under_oclgrind {} --small
}
