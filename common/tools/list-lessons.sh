#!/usr/bin/env bash
# Print each lesson's folder name beside the title of its chapter.
set -euo pipefail
cd "$(dirname "$0")/../../lessons"

for makefile in */Makefile; do
    lesson=${makefile%/Makefile}
    printf '  %-18s %s\n' "$lesson" "$(sed -n '1s/^# //p' "$lesson/README.md" 2>/dev/null)"
done
