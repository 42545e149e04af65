# One machine's table. The input is targets.tsv and then that machine's record.

BEGIN { FS = "\t" }
FNR == 1 { next }

NR == FNR {
    if ($1 == machine) {
        targets[++target_count] = $2 FS $3 FS $4
        least[$2 FS $3 FS $4] = $5
    }
    next
}

{
    key = $1 FS $2 FS $6
    measured[key] = 1
    target = "-"
    if (key in least)
        target = least[key] ($8 + 0 >= least[key] + 0 ? ", met" : ", **missed**")
    add_row($1, $2, rate($4) " " $5 " (" $9 "%)", $6, $6 == "-" ? "-" : rate($7) " (" $10 "%)", $8, target)

    source = "- " $3 ", driver " $11 ": `" $12 "`"
    if (!seen[source]++)
        sources = sources source "\n"
}

END {
    for (i = 1; i <= target_count; i++)
        if (!(targets[i] in measured)) {
            split(targets[i], part, FS)
            add_row(part[1], part[2], "-", part[3], "-", "-", least[targets[i]] ", **not measured**")
        }
    printf "\n### Machine `%s`\n\n", machine
    if (sources != "")
        print sources
    print "| Kernel | Size | Ours (spread) | Peer | Its rate (spread) | Ratio | Target |"
    print "|---|---|---:|---|---:|---:|---|"
    printf "%s", rows
}

function rate(value) {
    return sprintf(value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.3g", value)
}

function add_row(kernel, size, ours, peer, theirs, ratio, target) {
    rows = rows "| " kernel " | `" size "` | " ours " | " peer " | " theirs " | " ratio " | " target " |\n"
}
