# Apply a break's diff to a file's text. The result is kept in broken[PATH].
#
# A diff holds one or more changes. A change is some "-" lines, then some "+"
# lines, with any unchanged lines that help to place it. A blank line, "..." or
# "@@" parts one change from the next.

function apply_break(d,    path, lines, count, i, change, adding, is_gap, original) {
    path = broken_file[d]
    if (!(path in broken)) {
        if ((count = read_lines(path, lines)) < 0)
            return fail("there is no file " path)
        broken[path] = join(lines, 1, count)
    }
    original = broken[path]
    count = split_lines(body[d], lines)
    for (i = 1; i <= count + 1 && failure == ""; i++) {
        is_gap = i > count || lines[i] ~ /^([ \t]*(\.\.\.)?|@@.*)$/
        if (change != "" && (is_gap || adding && lines[i] ~ /^-/)) {
            apply_change(path, change)
            change = ""
        }
        if (!is_gap)
            change = change (lines[i] ~ /^[-+ ]/ ? "" : " ") lines[i] "\n"
        adding = lines[i] ~ /^\+/
    }
    if (failure == "" && broken[path] == original)
        fail("this break changes nothing")
}

function apply_change(path, change,    diff, count, old, olds, file, size, i, j, places, place, margin, text) {
    count = split_lines(change, diff)
    for (i = 1; i <= count; i++)
        if (diff[i] !~ /^\+/)
            old[++olds] = substr(diff[i], 2)
    if (!olds)
        return fail("a break needs a - line, or an unchanged line, to say where it goes")

    size = split_lines(broken[path], file)
    for (i = 1; i + olds - 1 <= size; i++) {
        for (j = 1; j <= olds && trim(file[i + j - 1]) == trim(old[j]); j++)
            continue
        if (j > olds) {
            places++
            place = i
        }
    }
    if (places != 1)
        return fail("the lines from \"" trim(old[1]) "\" occur " places + 0 " times in " path ", not once")

    # A new line is indented as the file is, since compilers quote it.
    margin = indentation(file[place])
    text = join(file, 1, place - 1)
    for (i = 1; i <= count; i++)
        if (diff[i] ~ /^\+/)
            text = text margin substr(indentation(substr(diff[i], 2)), length(indentation(old[1])) + 1) \
                   trim(substr(diff[i], 2)) "\n"
        else if (diff[i] ~ /^-/)
            place++
        else
            text = text file[place++] "\n"
    broken[path] = text join(file, place, size)
}
