#!/usr/bin/env bash
# require.sh NEED...: fail, and say what to install, unless all of them are there.
set -euo pipefail
source "$(dirname "$0")/needs.sh"

read -r -a missing <<<"$(missing_needs "$@" | paste -s -d ' ' -)"
if ((${#missing[@]} > 0)); then
    describe_missing "${missing[@]}" >&2
    install_advice "${missing[@]}" >&2
    exit 1
fi
