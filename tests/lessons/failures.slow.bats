#!/usr/bin/env bats
# Every lesson explains a broken set-up.
# shellcheck disable=SC2154 # enter_lesson sets folder and small

load ../support/helpers

setup() {
    enter_lesson
}

@test "with no driver, says what to install" {
    use_drivers
    run "$folder/lesson"
    expect_status 1
    expect_output CL_PLATFORM_NOT_FOUND_KHR pocl-opencl-icd
}

@test "lists the devices when OPENCL_DEVICE matches none" {
    OPENCL_DEVICE=no-such-device run "$folder/lesson" "${small[@]}"
    if grep -q choose_device "$folder"/*.[ch]; then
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
