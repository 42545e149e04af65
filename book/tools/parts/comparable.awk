# Print a record's transcript without what changes between machines and runs.

!in_transcript {
    if (sub(/^default device: /, ""))
        device = $0
    else if (sub(/^default driver: /, ""))
        driver = $0
    else if ($0 == "")
        in_transcript = 1
    next
}

# Make's own complaints hold line numbers. The compiler counts its warnings
# only when the kernel is not yet in PoCL's cache.
/^g?make(\[[0-9]+\])?: \*\*\* / || /^[0-9]+ warnings? generated\.$/ { next }

{
    $0 = replace(replace($0, device, "DEVICE"), driver, "DRIVER")
    gsub(/tempfile[-_][A-Za-z0-9_-]+/, "tempfile")
    gsub(/tmp\.[A-Za-z0-9]+/, "tmp")
    gsub(/\/cc[A-Za-z0-9]+\.o/, "/cc.o")
    gsub(/kcache\/[A-Z][A-Z]\/[A-Z]+/, "kcache")
    sub(/ \(core dumped\)/, "")
    # A table's columns move with the length of the device's name.
    if (index($0, "DEVICE"))
        gsub(/  +/, " ")
    print
}
