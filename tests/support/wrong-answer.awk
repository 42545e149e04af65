# awk -v name=NAME -f wrong-answer.awk wrong.txt SOLUTION
# Print the solution with the changes listed under "== NAME". Each run of "-"
# lines must occur exactly once, indentation aside, and becomes the "+" lines
# that follow it.

function trim(text) {
    gsub(/^[ \t]+|[ \t]+$/, "", text)
    return text
}

function matches(change, at,    i) {
    for (i = 1; i <= removed[change]; i++)
        if (trim(source[at + i - 1]) != old[change, i])
            return 0
    return 1
}

FNR == NR {
    if (/^== /)
        inside = substr($0, 4) == name
    if (inside && /^-/) {
        if (previous !~ /^-/)
            changes++
        old[changes, ++removed[changes]] = trim(substr($0, 2))
    }
    if (inside && /^\+/)
        added[changes] = added[changes] substr($0, 2) "\n"
    previous = $0
    next
}

{ source[++lines] = $0 }

END {
    for (change = 1; change <= changes; change++) {
        found = 0
        for (at = 1; at <= lines; at++)
            if (matches(change, at)) {
                found++
                starts[at] = change
            }
        if (found != 1) {
            print name ": found " found " times in the solution: " old[change, 1] >"/dev/stderr"
            exit 1
        }
    }
    for (at = 1; at <= lines; at++)
        if (at in starts) {
            printf "%s", added[starts[at]]
            at += removed[starts[at]] - 1
        } else
            print source[at]
}
