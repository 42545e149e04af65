#!/usr/bin/env bash
# replay.sh PAGE: run the page's blocks on cpu, pocl7 and rusticl again, and
# compare each with its record. Exit with 1 if one differs, and with 77 if none
# does but something could not be compared, as when a driver is not installed.
#
# A block marked `varies` must give the same exit statuses. One marked
# `unpredictable` must only build and start, since undefined behaviour may do
# anything; if it hangs, that is a skip. Any other must also print the same.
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

never_started() {
    grep -q -E ': error: |^error: |: command not found' "$1"
}

# compare_unpredictable RECORD REPLAY
compare_unpredictable() {
    if never_started "$2" && ! never_started "$1"; then
        differs "did not build or start:"
        comparable "$2"
    elif [[ $(field statuses "$2") == *timeout* ]]; then
        skips "$name did not end within $TIME_LIMIT s, as undefined behaviour need not"
    else
        echo "ok $name (it ended)"
    fi
}

# compare RECORD REPLAY
compare() {
    local expected got driver
    expected=$(field statuses "$1") got=$(field statuses "$2")
    driver=$(field 'default driver' "$1")
    if [[ $mark == unpredictable ]]; then
        compare_unpredictable "$1" "$2"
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

# choose_driver MACHINE: use that machine, or return 1 if it is not installed.
choose_driver() {
    unset OPENCL_DEVICE OCL_ICD_FILENAMES POCL_DEVICES POCL_MAX_WORK_GROUP_SIZE
    if [[ $1 == pocl7 && ! -d build/conda/pocl/etc/OpenCL/vendors ]]; then
        skips "the runs on pocl7 need: make newer-pocl"
        return 1
    elif [[ $1 == rusticl ]] && ! (use_machine rusticl) &>/dev/null; then
        skips "the runs on rusticl need Mesa's rusticl driver with its llvmpipe device"
        return 1
    fi
    use_machine "$1"
}

# replay_on MACHINE: a subshell, so that one driver's variables don't reach the next.
replay_on() (
    choose_driver "$1" || exit 77
    while read -r what name machine mark state fingerprint line <&3; do
        [[ $what == run && $machine == "$1" ]] || continue
        if [[ $state != fresh ]]; then
            differs "has a $state record; run: make record PAGE=$PAGE MACHINE=$1 STALE=1"
        elif run_block "$line" "$fingerprint" >"$SCRATCH/replay"; then
            compare "$RECORDS/$name.$1.txt" "$SCRATCH/replay"
        else
            failed=1
        fi
    done 3<"$SCRATCH/runs"
    exit $((failed ? 1 : skipped ? 77 : 0))
)

(($# == 1)) || die "Usage: replay.sh PAGE"
choose_pages "$1"
open_page "${pages[0]}"
page_awk list-runs >"$SCRATCH/runs" || exit 1
machines=$(awk '$1 == "run" && $3 ~ /^(cpu|pocl7|rusticl)$/ && !seen[$3]++ { print $3 }' "$SCRATCH/runs")

failed=0 skipped=0
if [[ -n $machines ]]; then
    make -s build/tools/default-device
    build_lesson
else
    skips "$PAGE has no run on cpu, pocl7 or rusticl"
fi
for wanted in $machines; do
    replay_on "$wanted" || case $? in
        77) skipped=1 ;;
        *) failed=1 ;;
    esac
done
exit $((failed ? 1 : skipped ? 77 : 0))
