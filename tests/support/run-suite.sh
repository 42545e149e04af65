#!/usr/bin/env bash
# run-suite.sh FILE[:LESSON]: run one suite. Print a line of counts, then the
# details of each failure and skip.
set -euo pipefail

suite=$1
file=${suite%%:*}

# Keep the tests out of the reader's cache, but share PoCL's, which saves minutes.
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/pocl/kcache}
XDG_CACHE_HOME=$(mktemp -d)
export XDG_CACHE_HOME
trap 'rm -rf "$XDG_CACHE_HOME"' EXIT

# PoCL 3.1 rewrites a cached file at each link, under any other process's feet.
if grep -q -s clLinkProgram "lessons/${suite#*:}/main.c"; then
    POCL_CACHE_DIR=$XDG_CACHE_HOME/pocl
fi

status=0
if [[ $file == *.c ]]; then
    tap=$(CMOCKA_MESSAGE_OUTPUT=TAP "build/tests/$(basename "$file" .c)" 2>&1 </dev/null) || status=$?
else
    tap=$(LESSON=${suite#*:} bats --tap --print-output-on-failure "$file" 2>&1 </dev/null) || status=$?
fi

report=$(awk -v suite="$suite ($SECONDS s)" -v status="$status" '
    { all = all "\n      " $0 }
    /^(not )?ok .*# (skip|SKIP)/ { skipped++; notes = notes "\n      " $0; next }
    /^ok / { passed++; next }
    /^not ok / { failed++ }
    !/^1\.\./ { details = details "\n      " $0 }
    END {
        # A suite that crashes, or runs nothing, has failed.
        if (!failed && (status != 0 || passed + skipped == 0)) { failed = 1; details = all }
        printf "%s  %s: %d passed, %d failed, %d skipped%s%s\n", failed ? "FAIL" : "pass",
            suite, passed, failed, skipped, notes, failed ? details : ""
    }' <<<"$tap")
echo "$report"
