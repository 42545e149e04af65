# Lines of text, for the other awk files.

# Fill lines[1..N] from the file and return N, or -1 if it can't be read.
function read_lines(path, lines,    count, line, result) {
    split("", lines)
    count = 0
    while ((result = (getline line < path)) > 0)
        lines[++count] = line
    close(path)
    return result < 0 ? -1 : count
}

# lines[first..last] as one string, with a newline after each.
function join(lines, first, last,    text) {
    for (text = ""; first <= last; first++)
        text = text lines[first] "\n"
    return text
}

# The reverse of join.
function split_lines(text, lines) {
    return text == "" ? split("", lines) : split(text, lines, "\n") - 1
}

function trim(text) {
    sub(/^[ \t]+/, "", text)
    sub(/[ \t\r]+$/, "", text)
    return text
}

function indentation(text) {
    match(text, /^[ \t]*/)
    return substr(text, 1, RLENGTH)
}

# Like gsub, but no character of `old` or `new` is special.
function replace(text, old, new,    done, at) {
    for (done = ""; old != "" && (at = index(text, old)); text = substr(text, at + length(old)))
        done = done substr(text, 1, at - 1) new
    return done text
}

# A function that can fail returns fail(why), and its caller reads `failure`.
function fail(why) {
    failure = why
    return ""
}
