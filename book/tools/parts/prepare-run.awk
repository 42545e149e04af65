# Prepare the run whose directive is on line LINE. Apply its breaks to the copy
# in RUN/workbook, and write its commands to RUN/1.command, RUN/2.command...

function write_commands(d,    lines, count, i, number, joined) {
    count = split_lines(commands[d], lines)
    for (i = 1; i <= count; i++) {
        number += !joined
        print substr(lines[i], joined ? 1 : 3) > (ENVIRON["RUN"] "/" number ".command")
        joined = lines[i] ~ /\\$/
    }
}

# Whether the path stays inside the workbook, and so inside its copy.
function is_inside(path,    parts, count, i, level) {
    count = split(path, parts, "/")
    for (i = 1; i <= count && level >= 0; i++)
        level += parts[i] == ".." ? -1 : parts[i] != "." && parts[i] != ""
    return level > 0
}

BEGIN {
    read_page()
    for (wanted = 1; wanted < directives && at[wanted] != ENVIRON["LINE"]; wanted++)
        continue
    write_commands(wanted)
    for (d = 1; d <= directives; d++)
        if (kind[d] == "break" && name[d] == name[wanted]) {
            failure = is_inside(broken_file[d]) ? "" : broken_file[d] " is outside the workbook"
            apply_break(d)
            if (failure != "")
                error(at[d], failure)
        }
    if (!errors)
        for (target in broken)
            printf "%s", broken[target] > (ENVIRON["RUN"] "/workbook/" target)
    close("cat >&2")
    exit errors ? 3 : 0
}
