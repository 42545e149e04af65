#!/usr/bin/env bash
# Print the README's table of lessons: a column of links for each part.
set -euo pipefail
cd "$(dirname "$0")/../.."

common/tools/list-lessons.sh | awk '
    {
        folder = $1
        number = substr(folder, 1, 2)
        sub(/^ *[^ ]+ +/, "")
        part = number + 0 <= 12 ? 1 : number + 0 <= 24 ? 2 : 3
        cell[part, ++rows[part]] = number " [" $0 "](lessons/" folder "/README.md)"
        if (rows[part] > most) most = rows[part]
    }
    END {
        print "| I: Foundations | II: Thinking in parallel | III: Making it fast |"
        print "|---|---|---|"
        for (row = 1; row <= most; row++)
            print "| " cell[1, row] " | " cell[2, row] " | " cell[3, row] " |"
    }'
