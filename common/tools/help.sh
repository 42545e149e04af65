#!/usr/bin/env bash
# Print the "## command | what it does" lines of the makefiles named.
set -euo pipefail

awk -F ' [|] ' '/^## / {
    command = substr($1, 4)
    if (length(command) > 26) {
        print "  make " command
        printf "%34s%s\n", "", $2
    } else
        printf "  make %-26s %s\n", command, $2
}' "$@"
cat <<'TEXT'

L takes 7, 07, arguments or 07-arguments.
OPENCL_DEVICE picks the device: gpu, cpu, PLATFORM:DEVICE or part of a name.
TEXT
