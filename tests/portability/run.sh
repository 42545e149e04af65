#!/usr/bin/env bash
# run.sh [--record [MACHINE]]: run the lessons on each runtime. Fail if one is
# wrong anywhere, or is skipped everywhere. --record keeps the results for the
# book; with a MACHINE, only those of this machine's own device.
set -euo pipefail
cd "$(dirname "$0")/../.."

record=${1:-}
machine=${2:-}
results=build/portability
[[ -z $record ]] || unset SAMPLED # the book's table has every lesson
rm -rf "$results"
mkdir -p "$results"

# shellcheck disable=SC2317 # xargs calls it
run_on() {
    local status=0
    tests/portability/on-runtime.sh "$1" >"$2/$1.txt" 2>&1 || status=$?
    if ((status == 77)); then
        rm "$2/$1.txt"
        echo "$1: skipped, as it is not installed"
        return
    fi
    echo "$1: $(tail -n 1 "$2/$1.txt")"
    grep -v -E '^(pass|Device:|[0-9]+ passed)' "$2/$1.txt" | sed 's/^/    /' || true
    ((status == 0))
}
export -f run_on

unset MAKEFLAGS MAKELEVEL MFLAGS
status=0
# shellcheck disable=SC2016 # the inner shell expands these
echo "${machine:-wine intel pocl7 pocl-groups-64 pocl-groups-1 pocl rusticl oclgrind}" |
    xargs -n 1 -P 2 bash -c 'run_on "$1" "$0"' "$results" || status=1

if [[ -z $machine ]]; then
    for makefile in lessons/*/Makefile; do
        lesson=$(basename "${makefile%/Makefile}")
        if ! grep -q -s -x "pass  $lesson" "$results"/*.txt; then
            echo "$lesson passed on no runtime."
            status=1
        fi
    done
fi

if [[ $record == --record ]] && ((status == 0)); then
    mkdir -p book/portability
    cp "$results"/*.txt book/portability/
fi
exit "$status"
