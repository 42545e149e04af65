# shellcheck shell=bash
# The book's pages, and how to run awk on one. Source this from the top folder.

export LC_ALL=C
shopt -s nullglob
unset MAKEFLAGS MAKELEVEL MFLAGS L ARGS ONLY MACHINE STALE PAGE

die() {
    echo "$1" >&2
    exit 2
}

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
SCRATCH=$(cd "$SCRATCH" && pwd -P)
export SCRATCH

# choose_pages [PAGE...]: set `pages` to those named, or else to all of them.
# shellcheck disable=SC2120 # the scripts pass pages
choose_pages() {
    local page
    pages=()
    for page in "$@"; do
        page=${page#"$PWD"/}
        page=${page#./}
        [[ -f $page && $page == *.md && $page != /* && $page != *../* ]] ||
            die "There is no page $page. Give its path from the workbook's top folder."
        pages+=("$page")
    done
    if (($# == 0)); then
        for page in README.md book/front/*.md lessons/*/README.md book/appendices/*.md; do
            [[ ! -f $page ]] || pages+=("$page")
        done
    fi
}

# open_page PAGE: tell the awk files about it, its records and its sources.
open_page() {
    local file name=${1%/README.md}
    name=${name##*/}
    PAGE=$1 RECORDS=book/runs/${name%.md} RECORD_FILES='' OWN_SOURCES='' KERNEL_SOURCES=''
    for file in "$RECORDS"/*; do
        RECORD_FILES+=$file$'\n'
    done
    if [[ $PAGE == lessons/*/README.md ]]; then
        for file in "${PAGE%/*}"/*.{c,cpp,h,cl}; do
            OWN_SOURCES+=$file$'\n'
        done
        for file in kernels/*/*.{c,h,cl}; do
            KERNEL_SOURCES+=$file$'\n'
        done
    fi
    export PAGE RECORDS RECORD_FILES OWN_SOURCES KERNEL_SOURCES
}

# page_awk PROGRAM: run parts/PROGRAM.awk on the open page.
page_awk() {
    local part files=()
    for part in text page c-source listing break fingerprint records "$1"; do
        files+=(-f "book/tools/parts/$part.awk")
    done
    awk "${files[@]}"
}

# Print the records whose page is gone.
# shellcheck disable=SC2119 # all pages are wanted
records_without_page() (
    local page file used=' '
    choose_pages
    for page in ${pages[@]+"${pages[@]}"}; do
        open_page "$page"
        used+="$RECORDS "
    done
    for file in book/runs/*/*.txt; do
        [[ $used == *" ${file%/*} "* ]] || echo "$file"
    done
)
