#!/usr/bin/env bash
# judge.sh NN-name FILE: build and check one answer, on the chosen device and
# then under Oclgrind. FILE is absolute, or relative to the top folder.
# Exit status: 0 right, 1 wrong, 2 no verdict, 77 the exercise can't run here.
set -euo pipefail
cd "$(dirname "$0")/../../.."
TIME_LIMIT=${TIME_LIMIT:-30}
source common/tools/supervise.bash

if (($# != 2)) || [[ ! -d lessons/$1/exercise ]]; then
    echo "Usage: judge.sh NN-name FILE, where lessons/NN-name/exercise is a folder" >&2
    exit 2
fi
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

no_verdict() {
    echo "$1" >&2
    exit 2
}

# build TARGET: show the compiler's messages, without make's own.
build() {
    local status=0
    "${MAKE:-make}" -s -f common/tools/tutor/checker.mk "$1" >"$SCRATCH/messages" 2>&1 || status=1
    grep -v -E '^g?make(\[[0-9]+\])?: ' "$SCRATCH/messages" || true
    return "$status"
}

build_checker() {
    local file status=0
    for file in "$EXERCISE"/*.cl; do
        [[ ! -f $file ]] || cp "$file" "$SCRATCH"
    done
    build parts || no_verdict "The checker can't be built, so the answer was not checked. Try: make doctor"
    build "with.${ANSWER##*.}" || status=1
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

# explain_ending STATUS: the checker explains status 1 itself.
explain_ending() {
    if (($1 == 0)); then
        echo "The answer ended the program before the checks were over. Return instead."
    elif (($1 == TIMED_OUT)); then
        echo "The answer did not finish in $TIME_LIMIT seconds, and was stopped. Look for a loop"
        echo "that never ends, or a wait for something that never happens."
        echo "On a slow machine, allow more time with TIME_LIMIT=120."
    elif (($1 > 128)) && [[ $(kill -l "$1" 2>/dev/null) == XFSZ ]]; then
        echo "The answer printed without end, and was stopped. Look for an endless loop."
    elif (($1 > 128)); then
        echo "The answer crashed (SIG$(kill -l "$1" 2>/dev/null)). The usual causes are an index far outside an"
        echo "array, a host pointer where a cl_mem belongs, an object used after its"
        echo "release, and a barrier that only some work-items reach."
    fi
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
        no_verdict "There is no device to check the answer on. Try: make doctor"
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
SCRATCH=$(mkdir -p build/exercises && mktemp -d "build/exercises/$1.XXXXXX") ||
    no_verdict "Can't write in $PWD/build, so the answer was not checked."
trap 'stop_supervised; rm -rf "$SCRATCH"' EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

build_checker
check_on_device
check_under_oclgrind
