# List a page's runs, and the records that none of them uses:
#
#   run NAME MACHINE MARK STATE FINGERPRINT LINE
#   unused PATH

BEGIN {
    read_page()
    for (d = 1; d <= directives; d++)
        if (kind[d] == "run")
            print "run", name[d], machine[d], (mark[d] == "" ? "steady" : mark[d]),
                  read_record(d, stored), fingerprint(d), at[d]
    # A record may only look unused because its directive has a mistake.
    unused_count = errors ? 0 : split_lines(unused_records(), unused_paths)
    for (d = 1; d <= unused_count; d++)
        print "unused", unused_paths[d]
    close("cat >&2")
    exit errors ? 3 : 0
}
