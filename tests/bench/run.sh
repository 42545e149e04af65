#!/usr/bin/env bash
# run.sh [--small]: build and run the benchmarks that ONLY names, or all.
# build/bench.tsv gets the results, and build/bench/details.tsv the same rows
# with the spreads and the driver. A run that fails leaves neither.
set -euo pipefail
cd "$(dirname "$0")/../.."

known=$(cd tests/bench && printf '%s\n' *.c | sed 's/\.c$//' | xargs)
read -r -a names <<<"${ONLY:-$known}"
for name in "${names[@]}"; do
    if [[ " $known " != *" $name "* ]]; then
        echo "There is no benchmark \"$name\". ONLY takes: $known" >&2
        exit 2
    fi
done

"${MAKE:-make}" -s -C tests/bench peers all ONLY="${names[*]}"

rows=build/bench/rows.tmp
trap 'rm -f "$rows"' EXIT
rm -f build/bench.tsv build/bench/details.tsv
echo kernel size device rate unit peer peer_rate ratio spread peer_spread driver |
    tr ' ' '\t' >"$rows"
for name in "${names[@]}"; do
    echo
    "build/bench/$name" "$@" "$rows"
done

mv "$rows" build/bench/details.tsv
cut -f 1-8 build/bench/details.tsv >build/bench.tsv
echo
echo "Wrote build/bench.tsv"
