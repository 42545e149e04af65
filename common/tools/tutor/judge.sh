#!/usr/bin/env bash
# judge.sh NN-name FILE: build and check one answer, on the chosen device and
# then under Oclgrind. FILE is absolute, or relative to the top folder.
# Exit status: 0 right, 1 wrong, 2 no verdict, 77 the exercise can't run here.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source common/tools/tutor/supervise.bash

export EXERCISE=lessons/$1/exercise ANSWER=$2 EXERCISE_NEEDS='' SCRATCH

require_packages() {
    local advice needs
    [[ -f $EXERCISE/needs ]] || return 0
    EXERCISE_NEEDS=$(paste -s -d ' ' "$EXERCISE/needs")
    read -r -a needs <<<"$EXERCISE_NEEDS"
    advice=$(common/tools/setup/require.sh "${needs[@]}" 2>&1) || {
        echo "Skipped: $advice"
        exit 77
    }
}

build_checker() {
    local file status=0
    for file in "$EXERCISE"/*.cl; do
        [[ ! -f $file ]] || cp "$file" "$SCRATCH"
    done
    "${MAKE:-make}" -s -f common/tools/tutor/checker.mk "with.${ANSWER##*.}" \
        >"$SCRATCH/messages" 2>&1 || status=1
    grep -v -E '^g?make(\[[0-9]+\])?: ' "$SCRATCH/messages" || true
    if ((status == 0)) && [[ -f $EXERCISE/prepare.sh ]]; then
        bash "$EXERCISE/prepare.sh" || status=$?
    fi
    ((status != 77)) || exit 77
    if ((status != 0)); then
        echo "$ANSWER does not compile. Start with the first error above."
        exit 1
    fi
}

# What the checker printed from its last case on, cut short if it is long.
show_last_case() {
    awk '/^Case: / { count = 0 }
         /^Device: / && NR == 1 { next }
         ++count <= 150 { lines[count] = $0 }
         END {
             for (i = 1; i <= count && i <= 150; i++) print lines[i]
             if (count > 150) print "(" count - 150 " more lines)"
         }' "$SCRATCH/output"
}

# reject_unless_passed STATUS
reject_unless_passed() {
    if (($1 == 0)) && grep -a -q '^Cases passed: ' "$SCRATCH/output"; then
        return 0
    fi
    show_last_case
    explain_ending "$1"
    exit 1
}

check_on_device() {
    local status=0
    supervise "$SCRATCH/output" "$SCRATCH/check" "$ANSWER" || status=$?
    if ! grep -a -m 1 '^Device: ' "$SCRATCH/output" && ((status == 1)); then
        cat "$SCRATCH/output" >&2
        echo "There is no device to check the answer on. Try: make doctor" >&2
        exit 2
    fi
    if ((status == 77)); then
        show_last_case
        exit 77
    fi
    reject_unless_passed "$status"
    grep -a '^Cases passed: ' "$SCRATCH/output"
}

not_checked() {
    echo "Races and overruns were not checked: $1"
    exit 0
}

# The file that Oclgrind's line numbers refer to.
kernel_file() {
    local given=("$EXERCISE"/*.cl)
    if [[ $ANSWER == *.cl ]]; then
        echo "$ANSWER"
    elif [[ ${#given[@]} == 1 && -f ${given[0]} ]]; then
        echo "${given[0]}"
    else
        echo "the kernel's source"
    fi
}

# Oclgrind exits with 0 whatever it finds, and its optimiser mishandles some
# correct kernels. So turn that off, and look for reports in the output.
check_under_oclgrind() {
    local report status=0 oclgrind=${OCLGRIND:-oclgrind}
    command -v "$oclgrind" >/dev/null || not_checked "Oclgrind is not installed."
    supervise "$SCRATCH/output" env OPENCL_DEVICE=oclgrind "$oclgrind" --check-api --data-races \
        --max-errors 5 --build-options -cl-opt-disable "$SCRATCH/check" "$ANSWER" || status=$?

    if grep -a -q 'OCLGRIND FATAL ERROR' "$SCRATCH/output"; then
        not_checked "Oclgrind can't run this kernel."
    fi
    report=$(KERNEL_FILE=$(kernel_file) awk -f common/tools/tutor/first-report.awk "$SCRATCH/output")
    if [[ -n $report ]]; then
        echo "The results are right on this device, but by luck. Oclgrind found a fault:"
        echo "$report"
        exit 1
    fi
    if ((status == 77)); then
        not_checked "Oclgrind can't run this exercise ($(sed -n 's/^Skipped: //p' "$SCRATCH/output"))"
    fi
    ((status == 0)) || echo "The results are right on this device, but not under Oclgrind:"
    reject_unless_passed "$status"
    echo "Oclgrind found no race, overrun or misuse."
}

require_packages
mkdir -p build/exercises
SCRATCH=$(mktemp -d "build/exercises/$1.XXXXXX")
trap 'stop_supervised; rm -rf "$SCRATCH"' EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

build_checker
check_on_device
check_under_oclgrind
