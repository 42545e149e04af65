#!/usr/bin/env bash
# Print the "## command | what it does" lines of the makefiles named.
set -euo pipefail

# Each description starts in column 30, and is wrapped to end by column 80.
awk -F ' [|] ' '/^## / {
    line = "  make " substr($1, 4)
    count = split($2, words, " ")
    for (i = 1; i <= count; i++) {
        if (i == 1 ? length(line) > 27 : length(line " " words[i]) > 80) {
            print line
            line = ""
        }
        line = sprintf("%-28s %s", line, words[i])
    }
    print line
}' "$@"
cat <<'TEXT'

L takes 7, 07, arguments or 07-arguments.
OPENCL_DEVICE picks the device: gpu, cpu, PLATFORM:DEVICE or part of a name.
TEXT
