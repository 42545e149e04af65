#!/usr/bin/env bats
# Every program and every answer of the first release, against today's code.

load ../support/helpers
load release

setup_file() {
    unpack_release work
    mkdir "$BATS_FILE_TMPDIR/release"
    tar -x -m -z -f "$ROOT/tests/release/1.0.0.tar.gz" -C "$BATS_FILE_TMPDIR/release" lessons
    export RELEASE=$BATS_FILE_TMPDIR/release/lessons
}

# use_release NAME: put the release's lesson and checker in the place of today's.
use_release() {
    cp -R "$RELEASE/$1" "$OLD/lessons"
}

@test "its solutions pass today's checkers" {
    local folder
    for folder in "$RELEASE"/*; do
        (
            use_newer_pocl_if_skipped "${folder##*/}"
            run "$OLD/common/tools/tutor/judge.sh" "${folder##*/}" "$folder"/exercise/solution/*
            echo "$folder: $output"
            ((status == 0 || status == 77))
            if [[ $status == 0 && -f $ROOT/lessons/${folder##*/}/exercise/second.c ]]; then
                expect_output "has a second task" "make reset L="
            fi
        )
    done
}

@test "its lessons build without a warning, and are right" {
    local folder
    cd "$BATS_TEST_TMPDIR"
    for folder in "$RELEASE"/*; do
        use_release "${folder##*/}"
        old_lesson_is_right "${folder##*/}"
    done
}

@test "its checkers build with today's kit, and pass its solutions" {
    local folder
    for folder in "$RELEASE"/*; do
        use_release "${folder##*/}"
        run "$OLD/common/tools/tutor/judge.sh" "${folder##*/}" "$folder"/exercise/solution/*
        echo "$folder: $output"
        ((status == 0 || status == 77))
    done
}
