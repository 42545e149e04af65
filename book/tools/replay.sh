#!/usr/bin/env bash
# replay.sh PAGE: run the page's `on cpu` blocks again, and compare each with its
# record. Exit with 1 if one differs, and with 77 if none does but something
# could not be compared.
#
# A block marked `varies` must give the same exit statuses. One marked
# `unpredictable` must only end. Any other must also print the same.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=parts/pages.bash
source book/tools/parts/pages.bash
# shellcheck source=parts/running.bash
source book/tools/parts/running.bash

differs() {
    echo "$PAGE:$line: $name $1"
    failed=1
}

skips() {
    echo "Skipped: $1"
    skipped=1
}

comparable() {
    awk -f book/tools/parts/text.awk -f book/tools/parts/comparable.awk "$1"
}

# make turns a lesson's status 77 into its own 2, so look for the lesson's words.
was_skipped() {
    [[ " $(field statuses "$1") " == *" 77 "* || $(<"$1") == *$'\nSkipped: '* ]]
}

# compare RECORD REPLAY
compare() {
    local expected got driver
    expected=$(field statuses "$1") got=$(field statuses "$2")
    driver=$(field 'default driver' "$1")
    if [[ $mark == unpredictable && $got != *timeout* ]]; then
        echo "ok $name (it ended)"
    elif [[ $mark == unpredictable ]]; then
        differs "did not end within $TIME_LIMIT s"
    elif was_skipped "$2" && ! was_skipped "$1"; then
        skips "$name needs what this machine lacks: $(field Skipped <(awk NF "$2"))"
    elif [[ $got != "$expected" ]]; then
        differs "gave the exit statuses $got, but its record has $expected:"
        comparable "$2"
    elif [[ $mark == varies ]]; then
        echo "ok $name (exit statuses)"
    elif [[ ${driver%%[!0-9.]*} != "${DEFAULT_DRIVER%%[!0-9.]*}" ]]; then
        skips "$name has the right exit statuses, but its output is from driver $driver, not $DEFAULT_DRIVER"
    elif diff -u -L recorded -L replayed <(comparable "$1") <(comparable "$2") >"$SCRATCH/diff"; then
        echo "ok $name"
    else
        differs "printed something else; record it again, or mark it \"varies\":"
        cat "$SCRATCH/diff"
    fi
}

(($# == 1)) || die "Usage: replay.sh PAGE"
choose_pages "$1"
open_page "${pages[0]}"
page_awk list-runs >"$SCRATCH/runs" || exit 1

failed=0 skipped=0 ready=''
while read -r what name machine mark state fingerprint line <&3; do
    [[ $what == run && $machine == cpu ]] || continue
    if [[ -z $ready ]]; then
        use_machine cpu
        build_lesson
        ready=yes
    fi
    if [[ $state != fresh ]]; then
        differs "has a $state record; run: make record PAGE=$PAGE STALE=1"
    elif run_block "$line" "$fingerprint" >"$SCRATCH/replay"; then
        compare "$RECORDS/$name.cpu.txt" "$SCRATCH/replay"
    else
        failed=1
    fi
done 3<"$SCRATCH/runs"

[[ -n $ready ]] || skips "$PAGE has no run on cpu"
exit $((failed ? 1 : skipped ? 77 : 0))
