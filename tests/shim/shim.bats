#!/usr/bin/env bats
# The shim's checks can fail: each catches its mistake in careless.c.

load ../support/helpers
load shim

setup() {
    use_shim
    careless=$ROOT/build/tests/shim/careless
}

# check_flushes MISTAKE [SECONDS]: these mistakes are in the calls of clFlush.
check_flushes() {
    count_calls "$careless" "$1"
    PATIENCE=${2:-} run check_faults "$careless" "$1"
}

@test "a careful program passes both checks" {
    count_calls "$careless"
    check_releases "$careless"
    check_faults "$careless"
}

@test "whole runs agree with the forks" {
    count_calls "$careless"
    (($(awk -f "$ROOT/tests/shim/whole-runs.awk" calls.log | wc -l) < 10))
    WHOLE_RUNS=1 check_faults "$careless"
}

@test "each kind of leak is found, with its line" {
    count_calls "$careless" leak
    run check_releases "$careless"
    expect_status 1
    expect_output "leaked: cl_mem, by clCreateBuffer at careless.c:" \
        "leaked: cl_event, by clEnqueueMapBuffer" "leaked: mapping, by clEnqueueMapBuffer" \
        "leaked: svm, by clSVMAlloc" "leaked: mapping, by clEnqueueSVMMap" \
        "leaked: cl_kernel, by clCreateKernelsInProgram" "leaked: cl_program" \
        "leaked: cl_device_id, by clCreateSubDevices"
    refuse_output cl_context
}

@test "a second release is found" {
    run count_calls "$careless" release-twice
    run check_releases "$careless"
    expect_status 1
    expect_output "released once too often: cl_context, by clReleaseContext"
}

@test "an unchecked call is found once for each caller" {
    check_flushes ignore
    expect_status 1
    [[ $(grep -c '^unnoticed (exit status 0): clFlush at careless.c:' <<<"$output") == 2 ]]
}

@test "a declared fallback may be survived" {
    FALLBACKS=clFlush check_flushes ignore
    expect_status 0
}

@test "a report that leaves out the call is found" {
    check_flushes mumble
    expect_status 1
    expect_output "not named: clFlush"
}

@test "a crash is found, even where a fallback is declared" {
    FALLBACKS=clFlush check_flushes crash
    expect_status 1
    expect_output "crash (signal 6): clFlush"
}

@test "a hang is found" {
    check_flushes hang 3
    expect_status 1
    expect_output "hang: clFlush"
}

@test "the shim wraps every function in cl.h" {
    grep -o '^ *cl[A-Z][A-Za-z0-9]*(' "$(<"$ROOT/build/tests/cl-header-path")" | tr -d ' (' | sort -u >declared
    grep -q clEnqueueSVMMigrateMem declared
    opencl_symbols --defined-only "$SHIM" | diff declared -
}

@test "a function that the shim lacks is found" {
    echo 'int clNovelty(void); int call(void) { return clNovelty(); }' >novel.c
    "${CC:-cc}" -shared -fPIC novel.c -o novel.so
    run missing_from_shim novel.so
    [[ $output == clNovelty ]]
}
