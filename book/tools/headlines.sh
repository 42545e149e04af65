#!/usr/bin/env bash
# Print the README's table: the H100's benchmark rows that have a target.
set -euo pipefail
cd "$(dirname "$0")/../benchmarks"

awk -F '\t' '
    BEGIN { print "| Kernel | Size | Speed | Compared with | Ratio |\n|---|---|---:|---|---:|" }
    NR == FNR { if ($1 == "h100") wanted[$2, $3, $4] = 1; next }
    ($1, $2, $6) in wanted {
        printf "| %s | `%s` | " ($4 >= 100 ? "%.0f" : "%.1f") " %s | %s | %.2f |\n", $1, $2, $4, $5, $6, $8
    }' targets.tsv h100.tsv
