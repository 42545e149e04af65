#!/usr/bin/env bats
# The pages that are not chapters are in step with the code too.
# tests/lessons/chapter.bats does the same for each chapter.

load ../support/helpers

setup() {
    cd "$ROOT" || return
    shopt -s nullglob
}

# replay_pages PAGE...: replay those that have a run on the cpu.
replay_pages() {
    local page records skipped='' replayed=0
    needs pocl
    for page in "$@"; do
        records=("book/runs/$(basename "$page" .md)"/*.cpu.txt)
        ((${#records[@]} > 0)) || continue
        replayed=$((replayed + 1))
        run book/tools/replay.sh "$page"
        if ((status == 77)); then
            skipped+="$page: $(grep -m 1 '^Skipped: ' <<<"$output") "
        else
            expect_status 0
        fi
    done
    ((replayed > 0)) || skip 'these pages have no run on the cpu'
    [[ -z $skipped ]] || skip "$skipped"
}

@test "every page is up to date, and every record is used" {
    book/tools/fill.sh --check
}

@test "the runs of the README and the front matter come out as recorded" {
    replay_pages README.md book/front/*.md
}

@test "the appendices' runs come out as recorded" {
    replay_pages book/appendices/*.md
}
