#!/usr/bin/env bats
# A chapter's commands do what it says. tests/book/pages-in-step.bats checks that
# every page is up to date.

load ../support/helpers

@test "the chapter's runs, breaks included, come out as recorded" {
    needs pandoc pocl
    if grep -q datasets/fashion-mnist "$ROOT/lessons/$LESSON/README.md"; then
        needs fashion
    fi
    sample chapters/traces "$LESSON" >/dev/null || export NO_TRACES=1
    run "$ROOT/book/tools/run.sh" replay "lessons/$LESSON/README.md"
    skip_if_lesson_skipped
    expect_status 0
}
