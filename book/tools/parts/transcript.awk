# Print the run that has just ended in the folder RUN, as a record.

# Take out what tells of this computer's folders, or of the script that ran it.
function neutral(line) {
    line = replace(line, ENVIRON["RUN"] "/workbook/", "")
    line = replace(line, ENVIRON["RUN"] "/workbook", ".")
    line = replace(line, ENVIRON["RUN"] "/home", "~")
    line = replace(line, ENVIRON["RUN"], "..")
    line = replace(line, ENVIRON["POCL_CACHE_DIR"], "~/.cache/pocl/kcache")
    line = replace(line, ENVIRON["PWD"] "/", "")
    if (length(ENVIRON["HOME"]) > 1)
        line = replace(line, ENVIRON["HOME"] "/", "~/")
    # A script's shell reports a crash with a line, a process and the command.
    if (match(line, /^[^ ]+: line [0-9]+: +[0-9]+ [A-Z]/)) {
        line = substr(line, RLENGTH)
        sub(/(  | \(core dumped\)).*/, "", line)
    }
    sub(/^bash: (eval: )?line [0-9]+: /, "bash: ", line)
    sub(/[ \t\r]+$/, "", line)
    # On the page, only commands may start with "$ ".
    return (line ~ /^\$ / ? " " : "") line
}

function add_device(device) {
    if (!(device in seen))
        devices = devices (devices == "" ? "" : " and ") device
    seen[device] = 1
}

BEGIN {
    ended = read_lines(ENVIRON["RUN"] "/statuses", statuses)
    for (n = 1; (size = read_lines(ENVIRON["RUN"] "/" n ".command", typed)) > 0; n++) {
        transcript = transcript "$ " join(typed, 1, size)
        size = read_lines(ENVIRON["RUN"] "/" n ".output", printed)
        for (k = 1; k <= size; k++) {
            transcript = transcript neutral(printed[k]) "\n"
            if (printed[k] ~ /^Device: ./)
                add_device(trim(substr(printed[k], 9)))
        }
        status = n <= ended ? statuses[n] : n == ended + 1 ? ENVIRON["ENDING"] : "not-run"
        if (status == "timeout")
            transcript = transcript "[stopped after " ENVIRON["TIME_LIMIT"] " s]\n"
        if (status == "not-run")
            transcript = transcript "[not run]\n"
        all_statuses = all_statuses " " status
    }
    print "device: " (devices == "" ? ENVIRON["DEFAULT_DEVICE"] : devices)
    print "default device: " ENVIRON["DEFAULT_DEVICE"]
    print "default driver: " ENVIRON["DEFAULT_DRIVER"]
    print "statuses:" all_statuses
    print "fingerprint: " ENVIRON["FINGERPRINT"]
    printf "\n%s", transcript
}
