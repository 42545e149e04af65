#!/usr/bin/env bash
# fill.sh [--check] [--no-generated] [PAGE...]: fill the blocks of the pages
# named, or of all, from the sources and the recorded runs.
#
#   --check         change nothing; fail if anything is stale, missing or wrong
#   --no-generated  pass over generated blocks, whose commands may need a compiler
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=parts/pages.bash
source book/tools/parts/pages.bash

export CHECK='' NO_GENERATED=''
while [[ ${1:-} == -* ]]; do
    case $1 in
    --check) CHECK=yes ;;
    --no-generated) NO_GENERATED=yes ;;
    *) die "Usage: fill.sh [--check] [--no-generated] [PAGE...]" ;;
    esac
    shift
done
choose_pages "$@"

# A rename within one folder is atomic, and the first copy keeps the page's mode.
replace_page() {
    if cp -p "$PAGE" "$PAGE.new" && cat "$SCRATCH/page" >"$PAGE.new" && mv "$PAGE.new" "$PAGE"; then
        echo "filled $PAGE"
    else
        rm -f "$PAGE.new"
        failed=1
    fi
}

failed=0
for page in ${pages[@]+"${pages[@]}"}; do
    open_page "$page"
    status=0
    page_awk fill || status=$?
    ((status == 0)) || failed=1
    if [[ -f $SCRATCH/page ]]; then
        # Any other status means that awk itself failed, perhaps half-way.
        case $status in 0 | 3) replace_page ;; esac
        rm "$SCRATCH/page"
    fi
done

if (($# == 0)); then
    while read -r record; do
        echo "$record:1: no page uses this record; make record drops it" >&2
        [[ -z $CHECK ]] || failed=1
    done < <(records_without_page)
fi
exit "$failed"
