#!/usr/bin/env bash
# benchmarks.sh [FOLDER]: print the benchmark records in book/benchmarks/, or in
# FOLDER, as Markdown: a table for each machine, with its targets.
set -euo pipefail
tools=$(dirname "$0")
folder=${1:-$tools/../benchmarks}

# A machine that has targets gets a table even if it has no record.
{
    awk 'NR > 1 { print $1 }' "$folder/targets.tsv"
    for record in "$folder"/*.tsv; do
        basename "$record" .tsv
    done
} | awk '$0 != "targets" && !seen[$0]++' | while read -r machine; do
    record=$folder/$machine.tsv
    [[ -f $record ]] || record=/dev/null
    awk -v machine="$machine" -f "$tools/benchmarks.awk" "$folder/targets.tsv" "$record"
done
