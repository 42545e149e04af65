#!/usr/bin/env bash
# api-index.sh: print a Markdown table of the OpenCL calls and the chapters that
# teach them. A chapter teaches a call with a heading that is only names in
# backticks, as in "### `clFlush` and `clFinish`"; the first to do so wins.
# api-index.sh --check: fail if a lesson's main.c makes a call that none teaches.
set -euo pipefail
cd "$(dirname "$0")/../.."
export LC_ALL=C

# One line for each call: its name, chapter number, chapter title and link.
taught() {
    awk -v OFS='\t' '
        FNR == 1 { title = substr($0, 3); fenced = 0 }
        /^```/ { fenced = !fenced }
        !fenced && /^##+ `[^`]+`((,| and|, and) `[^`]+`)* *$/ {
            anchor = tolower($0)
            gsub(/^#+ | +$/, "", anchor)
            gsub(/[^a-z0-9_ -]/, "", anchor)
            gsub(/ /, "-", anchor)
            count = split($0, pieces, "`")
            for (i = 2; i < count; i += 2)
                if (pieces[i] ~ /^cl[A-Z][A-Za-z0-9]+$/ && !seen[pieces[i]]++)
                    print pieces[i], substr(FILENAME, length("lessons/") + 1) + 0, title, FILENAME "#" anchor
        }' lessons/*/README.md | sort -f
}

print_table() {
    echo '| Call | Chapter |'
    echo '|---|---|'
    taught | awk -F '\t' '{ printf "| [`%s`](../../%s) | %d. %s |\n", $1, $4, $2, $3 }'
}

check() {
    local calls program call status=0
    calls=$(taught | cut -f 1)
    for program in lessons/*/main.c; do
        while read -r call; do
            if ! grep -q -x "$call" <<<"$calls"; then
                echo "$program calls $call, but no chapter has the heading \`$call\`." >&2
                status=1
            fi
        done < <(grep -o -E '(^|[^[:alnum:]_])cl[A-Z][[:alnum:]]+\(' "$program" | grep -o 'cl[[:alnum:]]*' | sort -u)
    done
    return "$status"
}

case ${1:-} in
"") print_table ;;
--check) check ;;
*)
    echo "Usage: api-index.sh [--check]" >&2
    exit 2
    ;;
esac
