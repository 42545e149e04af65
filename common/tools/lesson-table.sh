#!/usr/bin/env bash
# Print the README's table of lessons: a column of links for each part.
set -euo pipefail
cd "$(dirname "$0")/../.."

common/tools/list-lessons.sh | awk '
    # A part: "- { first: 13, label: Part II, title: Thinking in parallel }".
    FILENAME == "book/metadata.yaml" {
        if (split($0, fields, /first: |, label: Part |, title: | [}]$/) == 5) {
            first[++parts] = fields[2] + 0
            cell[parts, 0] = fields[3] ": " fields[4]
        }
        next
    }
    {
        folder = $1
        number = substr(folder, 1, 2)
        sub(/^ *[^ ]+ +/, "")
        for (part = parts; part > 1 && number + 0 < first[part]; part--)
            continue
        cell[part, ++rows[part]] = number " [" $0 "](lessons/" folder "/README.md)"
        if (rows[part] > most) most = rows[part]
    }
    END {
        for (row = 0; row <= most; row++) {
            line = rule = "|"
            for (part = 1; part <= parts; part++) {
                line = line " " cell[part, row] " |"
                rule = rule "---|"
            }
            print line
            if (row == 0) print rule
        }
    }' book/metadata.yaml -
