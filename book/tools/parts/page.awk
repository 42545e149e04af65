# Read the page that PAGE names into page[], and find its directives. For each
# directive d, from 1 to `directives`:
#
#   kind[d], argument[d]   <!-- kind: argument -->, which is on line at[d]
#   first[d], last[d]      its block's fences, or the comment and <!-- end -->
#   body[d]                what lies between the fences
#   name[d]                of a run or a break
#   machine[d], mark[d], commands[d]   of a run

function report(line, message) {
    printf "%s:%d: %s\n", ENVIRON["PAGE"], line, message | "cat >&2"
}

function error(line, message) {
    report(line, message)
    errors++
}

# Paths in directives are relative to the page.
function beside_page(path,    folder) {
    folder = ENVIRON["PAGE"]
    sub(/[^\/]*$/, "", folder)
    return folder path
}

# The backticks or tildes with which this line opens a block, or "".
function fence(line) {
    line = trim(line)
    if (line !~ /^(```+[^`]*|~~~.*)$/)
        return ""
    match(line, /^(`+|~+)/)
    return substr(line, 1, RLENGTH)
}

function language(line) {
    return trim(substr(trim(line), length(fence(line)) + 1))
}

# The line that closes the block which opens on line `start`, or 0.
function closing_fence(start,    marks, i) {
    marks = fence(page[start])
    for (i = start + 1; i <= page_length; i++)
        if (index(trim(page[i]), marks) == 1 && trim(page[i]) ~ /^(`+|~+)$/)
            return i
    return 0
}

# A block in a list is indented, and that indentation is not part of its text.
function block_text(start, end,    margin, i, cut, text) {
    margin = length(indentation(page[start]))
    for (i = start + 1; i < end; i++) {
        cut = length(indentation(page[i]))
        text = text substr(page[i], (cut < margin ? cut : margin) + 1) "\n"
    }
    return text
}

# The "$ " lines of a console block, with those that a backslash joins to them.
function commands_in(text,    lines, count, i, joined, found) {
    count = split_lines(text, lines)
    for (i = 1; i <= count; i++)
        if (joined || lines[i] ~ /^\$ /) {
            found = found lines[i] "\n"
            joined = lines[i] ~ /\\$/
        }
    return found
}

function is_directive(line) {
    return line ~ /^[ \t]*<!-- *([a-z]+:|(listing|run|break|generated|end) )/
}

function read_run(d,    words, count, i) {
    count = split(argument[d], words, " ")
    name[d] = words[1]
    machine[d] = "cpu"
    for (i = 2; i <= count; i++)
        if (words[i] == "on" && words[i + 1] ~ /^[a-z0-9_-]+$/)
            machine[d] = words[++i]
        else if (words[i] ~ /^(varies|unpredictable)$/)
            mark[d] = words[i]
        else
            return fail("expected run: NAME [on MACHINE] [varies|unpredictable]")
    if (name[d] !~ /^[A-Za-z0-9][A-Za-z0-9_-]*$/)
        return fail("a run's name takes letters, digits, - and _")
    if ((name[d], machine[d]) in runs)
        return fail("there is already a run " name[d] " on " machine[d])
    runs[name[d], machine[d]] = run_names[name[d]] = 1
    if ((commands[d] = commands_in(body[d])) == "")
        return fail("the run " name[d] " has no \"$ command\" line")
}

function read_break(d,    words) {
    if (split(argument[d], words, " ") < 2)
        return fail("expected break: NAME FILE")
    name[d] = words[1]
    broken_file[d] = beside_page(trim(substr(argument[d], length(name[d]) + 1)))
}

function find_end_comment(d,    i) {
    for (i = at[d] + 1; i <= page_length && !is_directive(page[i]); i++)
        if (fence(page[i]) != "" && !(i = closing_fence(i)))
            break
    if (trim(page[i]) != "<!-- end -->")
        return fail("no <!-- end --> closes this generated block")
    first[d] = at[d]
    last[d] = i
}

function find_block(d, wanted,    i) {
    for (i = at[d] + 1; i < page_length && trim(page[i]) == ""; i++)
        continue
    if (fence(page[i]) == "" || !closing_fence(i))
        return fail("a fenced block must follow this comment")
    first[d] = i
    last[d] = closing_fence(i)
    body[d] = block_text(i, last[d])
    # With its closing fence forgotten, a block runs on to the end of the next.
    if (index("\n" body[d], "\n" fence(page[i])))
        return fail("this block is not closed before the next one opens")
    if (wanted != "" && language(page[i]) != wanted)
        return fail("the block of a " kind[d] " must be marked " wanted)
}

# Read the directive on line i, and return the last line that belongs to it.
function read_directive(i,    d, text) {
    text = trim(page[i])
    if (text !~ /^<!-- *(listing|run|break|generated): *[^ ].*-->$/) {
        error(i, "unknown directive " text)
        return i
    }
    d = ++directives
    at[d] = last[d] = i
    kind[d] = trim(substr(text, 5, index(text, ":") - 5))
    sub(/-->$/, "", text)
    argument[d] = trim(substr(text, index(text, ":") + 1))

    failure = ""
    if (kind[d] == "generated")
        find_end_comment(d)
    else
        find_block(d, kind[d] == "run" ? "console" : kind[d] == "break" ? "diff" : "")
    if (failure == "" && kind[d] == "run")
        read_run(d)
    if (failure == "" && kind[d] == "break")
        read_break(d)
    if (failure != "") {
        error(i, failure)
        kind[d] = "faulty"
    }
    return last[d]
}

# Pass over a block that no directive fills, and return its last line.
function read_plain_block(start,    end, text) {
    if (!(end = closing_fence(start))) {
        error(start, "this block is never closed")
        return page_length
    }
    text = block_text(start, end)
    if (language(page[start]) == "console" && replace(text, "\n", "") != replace(commands_in(text), "\n", ""))
        error(start, "a console block with output needs <!-- run: NAME --> above it")
    return end
}

function read_page(    i) {
    page_length = read_lines(ENVIRON["PAGE"], page)
    for (i = 1; i <= page_length; i++)
        if (is_directive(page[i]))
            i = read_directive(i)
        else if (fence(page[i]) != "")
            i = read_plain_block(i)
}
