#!/usr/bin/env bats
# Debian has pandoc 2.17 and many readers have 3, so the quick suites run again with that.

load ../support/helpers
load ../support/book

with_pandoc3() {
    use_pandoc3
    cd "$BATS_TEST_DIRNAME" || return
    mapfile -t suites < <(sample pandoc3 "$@")
    bats "${suites[@]}"
}

@test "pandoc 3 fills, records, replays and draws" {
    with_pandoc3 {fill,patch,record.slow,replay.slow,charts,figures,pages-in-step}.bats
}

@test "pandoc 3 builds the site" {
    with_pandoc3 {site,links,whole-site.slow}.bats
}
