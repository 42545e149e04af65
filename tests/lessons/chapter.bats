#!/usr/bin/env bats
# A chapter shows its lesson as it is, and its commands do what it says.

load ../support/helpers

@test "the chapter's listings, tables and records are up to date" {
    "$ROOT/book/tools/fill.sh" --check "lessons/$LESSON/README.md"
}

@test "the chapter's runs, breaks included, come out as recorded" {
    needs pocl
    run "$ROOT/book/tools/replay.sh" "lessons/$LESSON/README.md"
    skip_if_lesson_skipped
    expect_status 0
}
