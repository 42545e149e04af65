#!/usr/bin/env bash
# charts.sh [--check]: draw book/figures/LESSON-chart.svg for each lesson whose
# recorded run "default" holds a ladder, on the H100, the CPU or both. With
# --check, change nothing, and fail if a chart is stale.
set -euo pipefail
cd "$(dirname "$0")/.."

fresh=$(mktemp)
trap 'rm -f "$fresh"' EXIT

status=0
for runs in runs/*; do
    records=()
    for record in "$runs"/default.{h100,cpu}.txt; do
        [[ ! -f $record ]] || records+=("$record")
    done
    ((${#records[@]} > 0)) || continue
    awk -f tools/chart.awk "${records[@]}" >"$fresh"
    [[ -s $fresh ]] || continue
    tools/figures.sh "$fresh"

    chart=figures/${runs#runs/}-chart.svg
    if cmp -s "$fresh" "$chart"; then
        continue
    elif [[ ${1:-} == --check ]]; then
        echo "book/$chart is stale. Run: make charts" >&2
        status=1
    else
        cat "$fresh" >"$chart"
        echo "drew book/$chart"
    fi
done
exit "$status"
