#!/usr/bin/env bash
# build.sh site|epub|pdf: make one form of the book in build/. A build that
# fails leaves the last good one in place. PANDOC names another pandoc.
set -euo pipefail
cd "$(dirname "$0")/../.."

# A listing that can't be found is an error. One that has only drifted from its
# source is a warning, since the chapters invite the reader to edit the lessons.
# It is the tests that fail on those.
check_listings() {
    local report drift=': (stale |missing record |no (block|page) uses |the lines from )'
    report=$(book/tools/fill.sh --check --no-generated 2>&1) && return
    if grep -v -E "$drift" <<<"$report" >&2; then
        echo "The book was not built." >&2
        exit 1
    fi
    echo "Warning: these pages differ from the sources, and show what they last held." >&2
    awk -F : '!seen[$1]++ { print "  " $0 }' <<<"$report" >&2
}

# run_pandoc FILTER OPTION...: the filter reads the pages itself, so pandoc's
# own input is only the metadata. With 64 MB for new objects, pandoc spends far
# less of its time collecting garbage.
run_pandoc() {
    "${PANDOC:-pandoc}" +RTS -A64m -RTS --from markdown book/metadata.yaml \
        --lua-filter "book/filters/$1.lua" "${@:2}"
}

build_site() {
    mkdir -p "$scratch/book/figures"
    cp book/theme/{book.css,site.css,dark.css,logo.svg,*.js} "$scratch/book"
    BOOK_SITE=$scratch/book run_pandoc site --to plain >/dev/null
    rm -rf build/book
    mv "$scratch/book" build/book
    echo "Built build/book/index.html"
}

build_epub() {
    run_pandoc volume --to epub3 --toc-depth 2 --css book/theme/book.css \
        --css book/theme/epub.css --epub-cover-image book/theme/cover.svg \
        --output "$scratch/workbook.epub"
    mv "$scratch/workbook.epub" build
    echo "Built build/workbook.epub"
}

build_pdf() {
    common/tools/setup/require.sh weasyprint
    run_pandoc volume --to html --wrap none --template book/theme/pdf.html \
        --output "$scratch/workbook.html"
    echo "Laying out the pages, which can take a few minutes..."
    weasyprint --quiet --base-url ./ "$scratch/workbook.html" "$scratch/workbook.pdf"
    mv "$scratch/workbook.pdf" build
    echo "Built build/workbook.pdf"
}

case ${1:-} in
site | epub | pdf) ;;
*)
    echo "Usage: build.sh site|epub|pdf" >&2
    exit 2
    ;;
esac

[[ -n ${PANDOC:-} ]] || common/tools/setup/require.sh pandoc
check_listings
mkdir -p build
scratch=$(mktemp -d build/book.XXXXXX)
trap 'rm -rf "$scratch"' EXIT
"build_$1"
