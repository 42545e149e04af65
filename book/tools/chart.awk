# Draw the first ladder in each input file as a panel of bars, and print them
# all as one SVG. The files are recorded runs. With no ladder, print nothing.

BEGIN { LEFT = 196; FULL = 360; ROW = 24; y = 8 }

FNR == 1 { device = ""; state = "before" }
/^Device: / { device = substr($0, 9) }

state == "before" && /^rung .* share of the limit$/ {
    state = "inside"
    unit = $(NF - 4)
    colour = "group-" (panels++ % 4)
    text("title", 8, y + 18, device)
    y += 30
    next
}

state == "inside" && !/\|[# ]+\| *[0-9]+%$/ {
    state = "after"
    y += 12
}

state == "inside" {
    split($0, part, "|")
    rate = words[split(part[1], words, " ")]
    share = part[3] + 0
    name = substr($0, 1, 22)
    gsub(/^ +| +$/, "", name)

    # A bar may pass the limit, but not leave the page.
    width = FULL * (share > 110 ? 110 : share) / 100
    if (width < 2)
        width = 2
    text("label end", LEFT - 8, y + 16, name)
    shapes = shapes sprintf("<path class=\"grid\" d=\"M%d %dv%d\"/>", LEFT + FULL, y, ROW)
    shapes = shapes sprintf("<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"18\"/>\n",
                            name ~ /^limit/ ? "idle" : colour, LEFT, y + 2, width)
    text("note end", 712, y + 16, rate " " unit)
    y += ROW
}

END {
    if (panels > 0)
        printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 720 %d\">\n%s</svg>\n", y + 4, shapes
}

function text(class, x, baseline, content) {
    gsub(/&/, "\\&amp;", content)
    gsub(/</, "\\&lt;", content)
    shapes = shapes sprintf("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n", class, x, baseline, content)
}
