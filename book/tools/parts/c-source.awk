# Read a file of C, C++ or OpenCL C, well enough to find its parts. For line i:
#
#   source[i]   the line as it is written
#   bare[i]     the line without its comments
#   code[i]     the same, with its strings emptied too
#   depth[i]    how many braces are open at its start
#   lowest[i]   the fewest that are open anywhere in it

function read_source(path,    i) {
    if (path == source_path)
        return source_length
    source_path = path
    source_length = read_lines(path, source)
    in_comment = open_braces = 0
    for (i = 1; i <= source_length; i++)
        scan_line(i)
    depth[source_length + 1] = 0
    return source_length
}

function scan_line(i,    rest, token) {
    bare[i] = code[i] = ""
    depth[i] = lowest[i] = open_braces
    for (rest = source[i]; rest != ""; rest = substr(rest, length(token) + 1)) {
        if (in_comment) {
            in_comment = !index(rest, "*/")
            token = in_comment ? rest : substr(rest, 1, index(rest, "*/") + 1)
        } else if (rest ~ /^\/\//) {
            token = rest
        } else if (rest ~ /^\/\*/) {
            token = "/*"
            in_comment = 1
        } else {
            # A string, a character, a stretch of plain code, or one symbol.
            match(rest, /^("([^"\\]|\\.)*"|'([^'\\]|\\.)*'|[^"'\/{}]+|.)/)
            token = substr(rest, 1, RLENGTH)
            bare[i] = bare[i] token
            code[i] = code[i] (token ~ /^["']/ ? "\"\"" : token)
            open_braces += (token == "{") - (token == "}")
            if (open_braces < lowest[i])
                lowest[i] = open_braces
        }
    }
}

# Find the first top-level definition, declaration or # line after line `after`.
# Set item_first, item_last and item_code, or return 0 if there is none.
function next_item(after,    i, is_hash_line) {
    for (i = after + 1; i <= source_length && trim(code[i]) == ""; i++)
        continue
    if (i > source_length)
        return 0
    item_first = i
    item_code = ""
    is_hash_line = code[i] ~ /^[ \t]*#/
    for (; i <= source_length; i++) {
        item_code = item_code " " trim(code[i])
        if (is_hash_line ? source[i] !~ /\\$/ : depth[i + 1] == 0 && item_code ~ /[;}]$/)
            break
    }
    item_last = i > source_length ? source_length : i
    return 1
}

# The first line of the comment directly above line i, or i if there is none.
function comment_above(i) {
    while (i > 1 && trim(source[i - 1]) != "" && trim(code[i - 1]) == "")
        i--
    return i
}
