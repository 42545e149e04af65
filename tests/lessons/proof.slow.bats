#!/usr/bin/env bats
# Every lesson is right for a reason: not by luck, nor by a check that can't fail.
# shellcheck disable=SC2154 # enter_lesson sets folder and small

load ../support/helpers

setup() {
    enter_lesson
}

@test "is clean under Oclgrind" {
    needs oclgrind
    under_oclgrind "$folder/lesson" "${small[@]}" >out 2>reports || status=$?
    output=$(cat out reports)
    skip_if_lesson_skipped
    echo "$output"
    [[ ${status:-0} == 0 ]]
    # A lesson about errors makes bad calls on purpose, but never bad accesses.
    if [[ $LESSON == *-errors ]]; then
        refuse_output "Kernel:"
    else
        [[ ! -s reports ]]
    fi
}

@test "fails when its kernels do nothing" {
    copy_lesson "$LESSON"
    kernel=$(echo ./*.cl)
    awk '/(^|[ _])kernel / && !/^ *(\/?\*|\/\/)/ { in_head = 1 }
         { print }
         in_head && /^\{/ { print "return;"; in_head = 0 }' "$folder/$kernel" >"$kernel"
    run ./lesson "${small[@]}"
    skip_if_lesson_skipped
    expect_status 1
    refuse_output "OK: "
    refuse_output CL_BUILD_PROGRAM_FAILURE
}
