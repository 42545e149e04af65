# Read the shim's log, and print the sites that need a whole run of their own.

# Did the fork at this site name the call and exit with 1?
function fork_was_right(site,    call, file, line, named, exited) {
    call = substr(site, 1, index(site, "@") - 1)
    file = "forks/" site
    while ((getline line <file) > 0) {
        named = named || (" " line " ") ~ ("[^A-Za-z]" call "[^A-Za-z]")
        exited = line == "shim: exit status 1"
    }
    close(file)
    return named && exited
}

$1 != "call" || seen[$2]++ { next }

# A fork does not shut the driver down. So some whole runs always do: at the first
# call, with the first kernel still in flight, and at the last call.
{ chosen = all || last == "" || (last ~ /^clEnqueue(NDRangeKernel|Task)/ && !launches++) }
{ chosen = chosen || !fork_was_right($2); last = $2 }
chosen { print $2 }

END {
    if (last != "" && !chosen)
        print last
}
