#!/usr/bin/env bash
# figures.sh [--check] [SVG...]: copy book/figures/style.css and the arrow heads
# into each figure, and report whatever breaks the figures' rules. With --check,
# change nothing, and also report a figure whose copy is stale.
set -euo pipefail

folder=$(dirname "$0")/../figures

# arrow_head ID COLOUR
arrow_head() {
    printf '<marker id="%s" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10" refX="8" refY="5" orient="auto">' "$1"
    printf '<path d="M0 0L10 5L0 10Z" fill="%s" stroke="none"/></marker>\n' "$2"
}

stamp() {
    echo '<!-- make figures: begin -->'
    echo '<defs><style>'
    grep '{' "$folder/style.css"
    echo '</style>'
    arrow_head head '#565e68'
    arrow_head flow-head '#b07400'
    arrow_head wrong-head '#c0362c'
    echo '</defs><rect class="paper" width="100%" height="100%"/>'
    echo '<!-- make figures: end -->'
}

# The stamp goes after the line that ends the <svg> tag.
stamped() {
    STAMP=$stamp awk '
        /<!-- make figures: begin/, /<!-- make figures: end/ { next }
        { print }
        /<svg/ { in_tag = 1 }
        in_tag && />/ { print ENVIRON["STAMP"]; in_tag = 0 }' "$1"
}

follows_the_rules() {
    awk '
        function fault(what) { printf "%s:%d: %s\n", FILENAME, FNR, what; faults++ }
        NR == FNR { known[$1] = 1; next }
        /<!-- make figures: begin/, /<!-- make figures: end/ { next }
        /<svg.*viewBox="0 0 720 / { wide = 1 }
        /[ \t](style|fill|stroke|font-size|font-family)=|<style/ {
            fault("take colours and fonts from the classes of style.css")
        }
        {
            for (rest = $0; match(rest, /class="[^"]*"/); rest = substr(rest, RSTART + RLENGTH)) {
                count = split(substr(rest, RSTART + 7, RLENGTH - 8), classes, " ")
                for (i = 1; i <= count; i++)
                    if (!(("." classes[i]) in known))
                        fault("style.css has no class \"" classes[i] "\"")
            }
        }
        END {
            if (!wide) fault("the <svg> line needs viewBox=\"0 0 720 HEIGHT\"")
            exit faults > 0
        }' "$folder/style.css" "$1" >&2
}

check=false
if [[ ${1:-} == --check ]]; then
    check=true
    shift
fi
(($# > 0)) || set -- "$folder"/*.svg

stamp=$(stamp)
status=0
for figure in "$@"; do
    fresh=$(stamped "$figure")
    follows_the_rules "$figure" || status=1
    if [[ $fresh == "$(<"$figure")" ]]; then
        continue
    elif $check; then
        echo "$figure: its copy of style.css is stale. Run: make figures" >&2
        status=1
    else
        printf '%s\n' "$fresh" >"$figure"
    fi
done
exit "$status"
