# Fill one page. If that changes it, write the new page to SCRATCH/page.
# With CHECK set, report what is stale instead. Exit with 3 after an error.

# What only a run on some machine can mend is an error only when checking.
function note(line, message) {
    report(line, message)
    errors += checking
}

# Put `text` in the place of lines first[d] to `end`.
function rewrite(d, end, text, what) {
    if (text == join(page, first[d], end))
        return
    if (checking)
        return error(at[d], "stale " what "; run: make fill")
    filled = filled join(page, copied + 1, first[d] - 1) text
    copied = end
}

# `text` as the block of directive d, in a fence that none of its lines can close.
function fenced(d, text,    margin, marks, lines, count, i, block) {
    margin = indentation(page[first[d]])
    marks = fence(page[first[d]])
    count = split_lines(text, lines)
    for (i = 1; i <= count; i++) {
        while (index(trim(lines[i]), marks) == 1)
            marks = marks substr(marks, 1, 1)
        block = block (lines[i] == "" ? "" : margin) lines[i] "\n"
    }
    return margin marks language(page[first[d]]) "\n" block margin marks "\n"
}

function fill_listing(d,    text) {
    text = listing(argument[d])
    if (failure == "")
        rewrite(d, last[d], fenced(d, text), "listing")
}

function fill_generated(d,    lines, count, status) {
    status = system("(" argument[d] "\n) </dev/null >\"$SCRATCH/output\"")
    if (status != 0)
        return fail("this command failed: " argument[d])
    count = read_lines(ENVIRON["SCRATCH"] "/output", lines)
    rewrite(d, last[d], page[first[d]] "\n\n" join(lines, 1, count) "\n" page[last[d]] "\n", "generated block")
}

function fill_run(d,    record, state, end, device, caption) {
    if ((state = read_record(d, record)) != "fresh")
        return note(at[d], state " record of " name[d] " on " machine[d] "; run: make record PAGE=" \
                    ENVIRON["PAGE"] " ONLY=" name[d] (machine[d] == "cpu" ? "" : " MACHINE=" machine[d]))
    end = last[d]
    if (trim(page[end + 1]) == "" && trim(page[end + 2]) ~ /^\*Recorded on .*\.\*$/)
        end += 2
    device = replace(replace(record["device"], "*", "\\*"), "<", "\\<")
    caption = "\n" indentation(page[first[d]]) "*Recorded on " device ".*\n"
    if (trim(page[end + 1]) != "")
        caption = caption "\n"
    rewrite(d, end, fenced(d, record["transcript"]) caption, "output")
}

function check_break(d,    other) {
    if (!(name[d] in run_names))
        return fail("no run is called " name[d] ", as this break is")
    for (other = 1; other < d && failure == ""; other++)
        if (kind[other] == "break" && name[other] == name[d])
            apply_break(other)
    failure = ""
    apply_break(d)
    split("", broken)
}

BEGIN {
    checking = ENVIRON["CHECK"] != ""
    read_page()
    for (d = 1; d <= directives; d++) {
        failure = ""
        if (kind[d] == "listing")
            fill_listing(d)
        else if (kind[d] == "generated" && ENVIRON["NO_GENERATED"] == "")
            fill_generated(d)
        else if (kind[d] == "run")
            fill_run(d)
        else if (kind[d] == "break")
            check_break(d)
        if (failure != "")
            error(at[d], failure)
    }
    unused_count = split_lines(unused_records(), unused_paths)
    for (d = 1; d <= unused_count; d++)
        note(1, "no block uses " unused_paths[d] "; make record drops it")
    if (copied)
        printf "%s", filled join(page, copied + 1, page_length) > (ENVIRON["SCRATCH"] "/page")
    close("cat >&2")
    exit errors ? 3 : 0
}
