#!/usr/bin/env bash
# sample.sh ROW ITEM...: print the items to try, one a line. That is all of them,
# unless SAMPLED is set and tests/sample.txt has that row: then it is those that
# hold one of the row's words.
set -euo pipefail

words=
if [[ -n ${SAMPLED:-} ]]; then
    words=$(awk -v row="$1" '$1 == row { for (i = 2; i <= NF; i++) print $i }' "$(dirname "$0")/../sample.txt")
fi
printf '%s\n' "${@:2}" | grep -F -e "$words"
