#!/usr/bin/env bash
# record.sh [PAGE...]: run the console blocks of the pages named, or of all,
# store what they print in book/runs/, and fill the pages.
#
#   MACHINE=name  run the blocks marked "on name"; the default is cpu
#   ONLY=name     run only the block of that name
#   STALE=1       run only blocks whose record is missing or stale
set -euo pipefail
cd "$(dirname "$0")/../.."
wanted_machine=${MACHINE:-cpu} only=${ONLY:-} only_stale=${STALE:-0}
# shellcheck source=parts/pages.bash
source book/tools/parts/pages.bash
# shellcheck source=parts/running.bash
source book/tools/parts/running.bash

drop() {
    rm "$1"
    rmdir "${1%/*}" 2>/dev/null || true
    echo "dropped $1"
}

record_page() {
    local what name machine state fingerprint line record
    page_awk list-runs >"$SCRATCH/runs" || return
    while read -r what name machine _ state fingerprint line <&3; do
        if [[ $what == unused ]]; then
            drop "$name"
            continue
        fi
        [[ $machine == "$wanted_machine" && $name == "${only:-$name}" ]] || continue
        matched=$((matched + 1))
        [[ $only_stale == 0 || $state != fresh ]] || continue

        record=$RECORDS/$name.$machine.txt
        if build_lesson && run_block "$line" "$fingerprint" >"$SCRATCH/record" &&
            mkdir -p "$RECORDS" && mv "$SCRATCH/record" "$record"; then
            echo "recorded $record, exit statuses: $(field statuses "$record")"
        else
            failed=1
        fi
    done 3<"$SCRATCH/runs"
}

choose_pages "$@"
use_machine "$wanted_machine"
echo "Recording for $wanted_machine on $DEFAULT_DEVICE, driver $DEFAULT_DRIVER"

failed=0 matched=0
for page in ${pages[@]+"${pages[@]}"}; do
    open_page "$page"
    record_page || failed=1
done
if (($# == 0)); then
    records_without_page | while read -r record; do drop "$record"; done
fi
if ((matched == 0 && failed == 0)); then
    echo "There is no run ${only:+$only }on $wanted_machine." >&2
    [[ -z $only && $wanted_machine == cpu ]] || failed=1
fi

# Generated blocks have nothing to do with runs, and may need tools that this
# machine lacks.
book/tools/fill.sh --no-generated "$@" || failed=1
exit "$failed"
