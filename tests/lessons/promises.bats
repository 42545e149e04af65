#!/usr/bin/env bats
# What every lesson promises.

load ../support/helpers

setup() {
    folder=$ROOT/lessons/$LESSON
    [[ -x $folder/lesson ]] || skip "not built, as a package is missing"
    read -r -a small <<<"$(small_args "$LESSON")"
    use_newer_pocl_if_skipped "$LESSON"
    cd "$BATS_TEST_TMPDIR" || return
}

@test "is one small program, one kernel file and a chapter" {
    (($(wc -l <"$folder/main.c") < 200))
    kernels=("$folder"/*.cl)
    ((${#kernels[@]} == 1))
    [[ -s $folder/README.md ]]
    run awk 'length > 80 { print FILENAME ":" FNR " is wider than 80 columns" }' \
        "$folder/main.c" "${kernels[0]}"
    [[ -z $output ]]
}

@test "is right from any working directory" {
    run "$ROOT/common/tools/run-lesson.sh" "$folder"
    skip_if_lesson_skipped
    expect_status 0
    expect_output "OK: "
}

@test "answers --help, and refuses a bad command line with 2" {
    run "$folder/lesson" --help
    expect_status 0
    expect_output "Usage: "
    run "$folder/lesson" --nonsense
    expect_status 2
    expect_output "--nonsense"
    run "$folder/lesson" 1 2 3 4 5 6 7 8 9
    expect_status 2
}

@test "with no driver, says what to install" {
    use_drivers
    run "$folder/lesson"
    expect_status 1
    expect_output CL_PLATFORM_NOT_FOUND_KHR pocl-opencl-icd
}

@test "lists the devices when OPENCL_DEVICE matches none" {
    OPENCL_DEVICE=no-such-device run "$folder/lesson" "${small[@]}"
    if grep -q choose_device "$folder/main.c"; then
        expect_status 1
        expect_output "OPENCL_DEVICE=no-such-device matches none"
    else
        expect_status 0 # it does its own search
    fi
}

@test "names its kernel file when that is missing" {
    copy_lesson "$LESSON"
    kernel=$(echo ./*.cl)
    rm "$kernel"
    run ./lesson "${small[@]}"
    skip_if_lesson_skipped
    expect_status 1
    expect_output "${kernel#./}"
}

@test "gives the file and line of a mistake in its kernel file" {
    copy_lesson "$LESSON"
    kernel=$(echo ./*.cl)
    echo 'constant int mistake = no_such_name;' >>"$kernel"
    run ./lesson "${small[@]}"
    skip_if_lesson_skipped
    expect_status 1
    expect_output "${kernel#./}:$(($(wc -l <"$kernel"))):" no_such_name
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
