#!/usr/bin/env bats
# No error goes unnoticed, and no object is left behind. See tests/shim/shim.h.

load ../support/helpers
load ../shim/shim

setup() {
    [[ -x $ROOT/lessons/$LESSON/lesson ]] || skip "not built, as a package is missing"
    use_shim
    use_newer_pocl_if_skipped "$LESSON"
}

@test "calls only functions that the shim wraps" {
    for program in "$ROOT/lessons/$LESSON"/lesson*; do
        run missing_from_shim "$program"
        [[ -z $output ]]
    done
}

@test "releases each object once, and names each call that fails" {
    check_lesson "$LESSON"
}
