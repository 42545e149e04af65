#!/usr/bin/env bats
# Kernel files as people save them, built for real by lesson 05.

load ../support/helpers

first='kernel void first(global int *out) { out[0] = 1; }'
second="kernel void second(global int *out) { out[0] = 'a'; }"

setup() {
    lesson=$ROOT/lessons/05-programs/lesson
    cd "$BATS_TEST_TMPDIR" || return
}

builds_both() {
    run "$lesson" "$1"
    expect_status 0
    expect_output "Kernel: first" "Kernel: second"
}

# fails FILE TEXT...: the lesson exits with 1 and prints each text.
fails() {
    run "$lesson" "$1"
    expect_status 1
    expect_output "${@:2}"
}

@test "any Unicode encoding, with or without a mark, and any line ending" {
    for encoding in UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE; do
        for mark in '' $'\xEF\xBB\xBF'; do
            printf '%s\r\n// one\r%s\x1A' "$mark$first" "$second" |
                iconv -f UTF-8 -t "$encoding" >saved.cl
            builds_both saved.cl
        done
    done
}

@test "a comment in an older encoding does not swallow the next line" {
    printf '// \xB5\xCE \xE9\n%s\n// \x8B\x40\x94\x5C\n%s\n' "$first" "$second" >legacy.cl
    builds_both legacy.cl
}

@test "code pasted from a web page builds" {
    printf '%s\n\xE3\x80\x80kernel\xC2\xA0void second(global int *out)\n' "$first" >pasted.cl
    printf '{ out\xE2\x80\x8B[0] = \xE2\x80\x98a\xE2\x80\x99\xEF\xBC\x9B }' >>pasted.cl
    builds_both pasted.cl
}

@test "a character that can't be mended is named" {
    printf 'kernel void k(global int *i)\n{ *i = \xE2\x80\x93*i; }\n' >dash.cl
    fails dash.cl "dash.cl:2: note: this line holds U+2013 EN DASH"
}

@test "a mistake has its file and line, and is shown once, on each driver" {
    mkdir parts
    printf '// one\n// two\n// three\n' >parts/good.h
    printf '#include "good.h"\nconstant int a = absent;\n' >parts/bad.h
    printf '#include "parts/bad.h"\n\nconstant int b = nowhere_declared;\n' >syntax-error.cl
    for driver in pocl oclgrind; do
        use_drivers "$driver"
        fails syntax-error.cl "parts/bad.h:2:18:" "syntax-error.cl:3:18:"
        [[ $(grep -c -x 'constant int a = absent;' <<<"$output") == 1 ]]
        [[ $(grep -c -x 'constant int b = nowhere_declared;' <<<"$output") == 1 ]]
    done
}

@test "an include is found beside its includer, whatever the folder is called" {
    mkdir -p "my cafés/deep er"
    printf '%s\n/* a */ # include "deep er/ü.h" // b\n' "$first" >"my cafés/main.cl"
    echo '#include "last.h"' >"my cafés/deep er/ü.h"
    printf '%s // \x5C' "$second" | iconv -f UTF-8 -t UTF-16 >"my cafés/deep er/last.h"
    echo '#error the working directory' | tee last.h >"my cafés/last.h"
    builds_both "my cafés/main.cl"
}

@test "guards and #pragma once work, in cycles and after a skipped include" {
    printf '#pragma once\n#include "guarded.h"\n%s\n' "$first" >once.h
    printf '#ifndef G\n#define G\n#include "once.h"\n%s\n#endif\n' "$second" >guarded.h
    printf '%s\n' '#if 0' '#include "once.h"' '#include "absent.h"' '#endif' \
        '/*' '#include "."' '*/' \
        '#include "once.h"' '#include "./once.h"' '#include "guarded.h"' >main.cl
    builds_both main.cl
}

@test "a bad include is reported at its line" {
    printf '\n#include "absent.h"\n' >missing.cl
    fails missing.cl "missing.cl:2:" absent.h
    printf '\n#include "cycle.cl"\n' >cycle.cl
    fails cycle.cl "cycle.cl:2:" "includes itself"
    printf '\n/* open\n' >open.h
    printf '#include "open.h"\n/* */\n' >open.cl
    fails open.cl "open.h:2: this comment is never closed"
    mkdir folder
    echo '#include "folder"' >folder.cl
    fails folder.cl "folder.cl:1: can't include folder: it is a folder"
}

@test "what is not a text file is refused" {
    mkfifo pipe.cl
    fails pipe.cl pipe.cl "a pipe or a device"
    fails /dev/zero "a pipe or a device"
    fails . "it is a folder"
    fails "$lesson" "a binary file"
    fails absent.cl absent.cl "No such file"
}

@test "a source past 16 MiB is refused, with its includes counted" {
    dd if=/dev/zero of=huge.cl bs=1 count=1 seek=16777216 2>/dev/null
    fails huge.cl "larger than 16 MiB"
    printf '//%1048576s\n' '' >big.h
    printf '#include "big.h"\n%.0s' {1..20} >main.cl
    fails main.cl "main.cl:16:" "larger than 16 MiB"
}

@test "includes that multiply without end are stopped" {
    for i in {1..30}; do
        printf '#include "%d.h"\n' $((i + 1)) $((i + 1)) >"$i.h"
    done
    fails 1.h "too many includes"
}

@test "when the log itself can't be fetched, both calls are reported" {
    cat >main.c <<'END'
#include "workbook.h"
int main(void)
{
    struct source none = {"", NULL};
    CL_CHECK_BUILD("clBuildProgram", CL_BUILD_PROGRAM_FAILURE, NULL, NULL, none);
}
END
    "${CC:-cc}" -I"$ROOT/common" main.c "$ROOT"/common/*.c -lOpenCL -lm -o no-program
    run ./no-program
    expect_status 1
    expect_output "clBuildProgram failed" "clGetProgramBuildInfo failed: CL_INVALID_PROGRAM"
}
