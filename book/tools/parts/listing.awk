# The text that a <!-- listing: FILE [PART] --> asks for.

function listing(request,    part, path, words) {
    if (match(request, / +(head|(function|name) +[A-Za-z_0-9]+|step +[0-9]+|steps +[0-9]+-[0-9]+)$/)) {
        part = substr(request, RSTART)
        request = substr(request, 1, RSTART - 1)
    }
    path = beside_page(request)
    if (read_source(path) < 0)
        return fail("there is no file " path \
                    (request ~ / / ? "; a part is head, function NAME, name NAME, step N or steps N-M" : ""))
    if (split(trim(part), words, /[ -]+/) == 0)
        return join(source, 1, source_length)
    if (words[1] == "head")
        return head_listing()
    if (words[1] == "function")
        return function_listing(words[2])
    if (words[1] == "name")
        return name_listing(words[2])
    return steps_listing(words[2] + 0, words[words[1] == "step" ? 2 : 3] + 0)
}

# These lines, without blank ones at the end or the indentation that all share.
function excerpt(from, to,    i, margin, text) {
    while (to > from && trim(source[to]) == "")
        to--
    margin = length(indentation(source[from]))
    for (i = from; i <= to; i++)
        if (source[i] !~ /^(#|[ \t]*$|[a-z_]+:)/ && length(indentation(source[i])) < margin)
            margin = length(indentation(source[i]))
    for (i = from; i <= to; i++)
        text = text (length(indentation(source[i])) < margin ? source[i] : substr(source[i], margin + 1)) "\n"
    return text
}

function item_is_function() {
    return item_code !~ /^ #/ && item_code ~ /\}$/
}

function head_listing(    i) {
    for (i = 0; next_item(i) && !item_is_function(); i = item_last)
        continue
    i = next_item(i) ? comment_above(item_first) - 1 : source_length
    return i > 0 ? excerpt(1, i) : fail("nothing comes before the first function of " source_path)
}

function function_listing(wanted,    i) {
    for (i = 0; next_item(i); i = item_last)
        if (item_is_function() && item_code ~ "^[^{]*[^A-Za-z_0-9{]" wanted " *[(]")
            return excerpt(comment_above(item_first), item_last)
    return fail("there is no function " wanted " in " source_path)
}

function item_defines(wanted,    outside) {
    if (item_code ~ /^ #/)
        return item_code ~ "^ # *define +" wanted "([^A-Za-z_0-9]|$)"
    if (item_is_function())
        return 0
    if (item_code ~ "^[^{]* (struct|union|enum|class)( [^{]*)? " wanted " *[{]")
        return 1
    # An enum often has no name but those of its constants.
    if (item_code ~ "^( typedef)? enum[^{]*[{](.*,)? *" wanted " *[=,}]")
        return 1
    outside = item_code
    sub(/\{.*\}/, " ", outside)
    return outside ~ "^[^=[]*[ *]" wanted " *([=,;[]|[)] *[(])"
}

function name_listing(wanted,    i) {
    for (i = 0; next_item(i); i = item_last)
        if (item_defines(wanted))
            return excerpt(comment_above(item_first), item_last)
    return fail("nothing at the top level of " source_path " is called " wanted)
}

function is_step(i, number) {
    return source[i] ~ "^[ \t]*/[*/] " number "[.] "
}

function find_step(number,    i, found) {
    for (i = 1; i <= source_length; i++)
        if (is_step(i, number)) {
            if (found)
                return fail("there is more than one step " number " in " source_path)
            found = i
        }
    return found ? found : fail("there is no step " number " in " source_path)
}

function steps_listing(first_step, last_step,    from, start, i) {
    if (!(from = find_step(first_step)) || !(start = find_step(last_step)))
        return ""
    if (start < from)
        return fail("step " last_step " comes before step " first_step " in " source_path)
    for (i = start + 1; i <= source_length && !is_step(i, "[0-9]+") && lowest[i] >= depth[start]; i++)
        continue
    return excerpt(from, i - 1)
}
