#!/usr/bin/env bats
# tests/sample.txt narrows what CI runs, and nothing else.

load ../support/helpers

setup() {
    cd "$ROOT" || return
}

@test "a row narrows its own cases, and only when asked to" {
    [[ $(SAMPLED=1 sample wine/threads posix win32) == posix ]]
    [[ $(SAMPLED='' sample wine/threads posix win32 | xargs) == "posix win32" ]]
    [[ $(SAMPLED=1 sample no-such-row posix win32 | xargs) == "posix win32" ]]
}

@test "each word of the sample still names something" {
    local word names
    names=$(find book/{front,appendices} lessons tests -maxdepth 2
        cat tests/profiles/profiles.txt tests/book/browser.py tests/support/book.bash tests/portability/as-windows.sh)
    while read -r word; do
        echo "$word"
        [[ $names == *"$word"* ]]
    done < <(awk '!/^#/ { for (i = 2; i <= NF; i++) print $i }' tests/sample.txt | tr : '\n')
}
