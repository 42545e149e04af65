# Read cl.h, preprocessed, and write a wrapper in C for each function in it.
# What a function takes or gives back follows from its name and its types.

BEGIN {
    RS = ";"
    print "/* Written by tests/shim/wrappers.awk. */\n#include \"shim.h\""
}

{ gsub(/[ \t\n]+/, " ") }

/^ ?extern / && match($0, /cl[A-Z][A-Za-z0-9]* ?\(/) {
    type = substr($0, 1, RSTART - 1)
    name = substr($0, RSTART, RLENGTH)
    parameters = substr($0, RSTART + RLENGTH)
    gsub(/extern| /, "", type)
    sub(/ ?\($/, "", name)
    sub(/\) ?$/, "", parameters)
    arguments = names_of(parameters)
    write_wrapper()
}

# "int a, void (*b)(int c), char d[]" gives "a, b, d".
function names_of(list,    count, parts, i, names) {
    gsub(/\) ?\([^)]*\)|\[[0-9]*\]/, "", list)
    count = split(list, parts, ",")
    for (i = 1; i <= count; i++) {
        sub(/ +$/, "", parts[i])
        sub(/.*[ *]/, "", parts[i])
        if (parts[i] != "void")
            names = names (i > 1 ? ", " : "") parts[i]
    }
    return names
}

function write_wrapper(    argument, last) {
    last = split(arguments, argument, ", ")
    printf "\n%s %s(%s)\n{\n", type, name, parameters
    printf "    struct site site = find_site(\"%s\");\n", name
    printf "    %s (*real)(%s);\n", type, parameters
    printf "    find_real(\"%s\", &real);\n", name

    if (type != "void")
        write_failure()
    # Before the call, as another thread may be given the same address after it.
    write_given(argument)
    if (name ~ /^clCreate(SubDevices|KernelsInProgram)$/)
        printf "    cl_uint made = 0;\n    if (!%s) %s = &made;\n", argument[last], argument[last]

    if (type == "void") {
        printf "    real(%s);\n}\n", arguments
        return
    }
    printf "    %s result = real(%s);\n", type, arguments
    printf "    if (%s) {\n", type == "cl_int" ? "result == CL_SUCCESS" : "result"
    write_taken(argument, last)
    print "    }\n    return result;\n}"
}

function write_failure() {
    print "    if (must_fail(&site)) {"
    if (arguments ~ /errcode_ret/)
        print "        if (errcode_ret) *errcode_ret = INJECTED_STATUS;"
    printf "        return %s;\n    }\n", type == "cl_int" ? "INJECTED_STATUS" : "NULL"
}

function write_given(argument) {
    if (name ~ /^clRelease/)
        note("given", first_type(), argument[1])
    else if (name == "clSVMFree")
        note("given", "svm", argument[2])
    else if (name == "clEnqueueSVMFree")
        # Given a callback, the driver leaves the freeing to that.
        note_each("given", "svm", argument[3], "!" argument[4] " && i < " argument[2])
    else if (name == "clEnqueueUnmapMemObject")
        note("given", "mapping", argument[3])
    else if (name == "clEnqueueSVMUnmap")
        note("given", "mapping", argument[2])
}

function write_taken(argument, last) {
    if (name ~ /^clRetain/)
        note("taken", first_type(), argument[1])
    else if (name == "clCreateSubDevices")
        note_each("taken", "cl_device_id", argument[last - 1], "i < *" argument[last])
    else if (name == "clCreateKernelsInProgram")
        note_each("taken", "cl_kernel", argument[last - 1], "i < *" argument[last])
    else if (name ~ /^cl(Create|Clone|Link)/)
        note("taken", type, "result")
    else if (name == "clSVMAlloc")
        note("taken", "svm", "result")
    else if (name ~ /^clEnqueueMap/)
        note("taken", "mapping", "result")
    else if (name == "clEnqueueSVMMap")
        note("taken", "mapping", argument[4])

    if (parameters ~ /cl_event ?\* ?event(,|$)/)
        note("taken", "cl_event", "event ? *event : NULL")
}

function first_type(    words) {
    split(parameters, words, " ")
    return words[1]
}

function note(what, kind, object) {
    printf "        log_%s(&site, \"%s\", %s);\n", what, kind, object
}

function note_each(what, kind, array, condition) {
    printf "        for (cl_uint i = 0; %s && %s; i++)\n    ", array, condition
    note(what, kind, array "[i]")
}
