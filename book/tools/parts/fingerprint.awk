# A run's fingerprint: a hash of its commands, its breaks and the sources that
# it tests. Only the cpu's is exact. A maintainer may not own the other
# machines, so their records outlive a change to comments or white space.
#
# OWN_SOURCES and KERNEL_SOURCES hold paths, one to a line.

function hash(text,    i, size, sum) {
    if (!("a" in byte))
        for (i = 1; i < 256; i++)
            byte[sprintf("%c", i)] = i
    size = length(text)
    # The product stays below 2^53, so every awk computes it exactly.
    for (i = 1; i <= size; i++)
        sum = (sum * 65599 + byte[substr(text, i, 1)]) % 4294967291
    return sprintf("%.0f", sum)
}

function file_hash(path, exact,    lines, text) {
    if (exact)
        return hash(join(lines, 1, read_lines(path, lines)))
    text = join(bare, 1, read_source(path))
    gsub(/\\\n|[ \t\r\n]/, "", text)
    return hash(text)
}

function sources_hash(exact,    paths, count, i, lines, includes, parts, hashes) {
    if (exact in known_hash)
        return known_hash[exact]
    count = split_lines(ENVIRON["OWN_SOURCES"], paths)
    for (i = 1; i <= count; i++) {
        hashes = hashes " " file_hash(paths[i], exact)
        includes = includes join(lines, 1, read_lines(paths[i], lines))
    }
    count = split_lines(ENVIRON["KERNEL_SOURCES"], paths)
    for (i = 1; i <= count; i++) {
        split(paths[i], parts, "/")
        if (includes ~ "#include \"([^\"\n]*/)?" parts[2] "(/|[.]h\")")
            hashes = hashes " " file_hash(paths[i], exact)
    }
    return known_hash[exact] = hashes
}

function fingerprint(d,    exact, b, breaks) {
    exact = machine[d] == "cpu"
    for (b = 1; b <= directives; b++)
        if (kind[b] == "break" && name[b] == name[d])
            breaks = breaks broken_file[b] "\n" body[b]
    if (!exact)
        gsub(/[ \t\n]/, "", breaks)
    return hash(commands[d] breaks sources_hash(exact))
}
