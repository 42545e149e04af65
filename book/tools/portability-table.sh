#!/usr/bin/env bash
# Print the records in book/portability/ as a table of lesson by runtime, then
# each runtime's device and its reasons for skipping.
set -euo pipefail
cd "$(dirname "$0")/../.."

common/tools/list-lessons.sh | awk '
    FILENAME == "-" { lessons[++lesson_count] = $1; next }
    FNR == 1 {
        name = FILENAME
        gsub(/^.*\/|\.txt$/, "", name)
        runtimes[++runtime_count] = name
    }
    /^Device: / { device[name] = substr($0, 9) }
    $1 == "pass" { result[name, $2] = "right" }
    $1 == "skip" {
        sub(/:$/, "", $2)
        result[name, $2] = "*skips*"
        reason = $0
        sub(/^skip [^ ]+ /, "", reason)
        skips = skips "| " $2 " | " name " | " reason " |\n"
    }
    END {
        head = "| Lesson |"
        rule = "|---|"
        for (r = 1; r <= runtime_count; r++) {
            head = head " " runtimes[r] " |"
            rule = rule "---|"
        }
        print head "\n" rule
        for (l = 1; l <= lesson_count; l++) {
            row = "| [" lessons[l] "](../../lessons/" lessons[l] "/README.md) |"
            for (r = 1; r <= runtime_count; r++) {
                cell = result[runtimes[r], lessons[l]]
                row = row " " (cell ? cell : "not run") " |"
            }
            print row
        }
        print "\n| Runtime | Its device |\n|---|---|"
        for (r = 1; r <= runtime_count; r++)
            print "| " runtimes[r] " | " device[runtimes[r]] " |"
        printf "\n| Lesson | Skips on | Because |\n|---|---|---|\n%s", skips
    }' - book/portability/*.txt
