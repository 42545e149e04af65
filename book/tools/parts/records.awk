# A record is a file in the folder RECORDS: "key: value" lines, a blank line,
# and the transcript.

function record_path(d) {
    return ENVIRON["RECORDS"] "/" name[d] "." machine[d] ".txt"
}

# Fill record[KEY] and record["transcript"]. Return fresh, stale or missing.
function read_record(d, record,    lines, count, i, colon) {
    split("", record)
    if ((count = read_lines(record_path(d), lines)) < 0)
        return "missing"
    for (i = 1; i <= count && (colon = index(lines[i], ": ")); i++)
        record[substr(lines[i], 1, colon - 1)] = substr(lines[i], colon + 2)
    record["transcript"] = join(lines, i + 1, count)
    if (record["fingerprint"] != fingerprint(d) || record["device"] == "" ||
        commands_in(record["transcript"]) != commands[d])
        return "stale"
    return "fresh"
}

# The paths in RECORD_FILES that no run of the page uses, one to a line.
function unused_records(    d, used, paths, count, i, unused) {
    for (d = 1; d <= directives; d++)
        if (kind[d] == "run")
            used[record_path(d)] = 1
    count = split_lines(ENVIRON["RECORD_FILES"], paths)
    for (i = 1; i <= count; i++)
        if (!(paths[i] in used))
            unused = unused paths[i] "\n"
    return unused
}
