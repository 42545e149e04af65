#!/usr/bin/env bats
# `make inspect` on C programs: each mistake at its line, and no false alarm.

load ../support/helpers
load inspect

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    compile wrong -g
}

setup() {
    use_inspect
    wrong=$BATS_FILE_TMPDIR/wrong
}

@test "right programs draw no word" {
    compile sound -g
    inspect ./sound
    expect_silence
    expect_output "Playing threads" "Playing sees_no_profiling"
    grep -E -q '^  kernel scale +809 ' <<<"$output"

    inspect ./sound timed_repeats # alone, as large launches would excuse it
    expect_silence
    grep -E -q '^  kernel copy +400 ' <<<"$output"
}

@test "a failed call has its line, its count and the rule that it broke" {
    inspect "$wrong" bad_groups bad_calls bad_source
    expect_status 1
    expect_at wrong.c uneven "(-54) (3 times)" "local size, 64, does not divide the global size, 1000"
    expect_at wrong.c huge "(-54)" "16384 work-items" "CL_KERNEL_WORK_GROUP_SIZE"
    expect_at wrong.c unset "(-52)" "argument 1 of scale" "float by"
    expect_at wrong.c name "(-46)" "scael" "scale copy"
    expect_at wrong.c long "4096 bytes from offset 4 run past the end"
    expect_at wrong.c room "there is room for 2"
    expect_at wrong.c untimed "(-7)" "CL_QUEUE_PROFILING_ENABLE"
    expect_at wrong.c build "(-11)" "undeclared identifier 'sqrtf'"
    expect_output "8 mistakes found"
}

@test "bad arguments and dead objects never reach the driver" {
    inspect "$wrong" bad_arguments released
    expect_at wrong.c pointer "host pointer for a buffer" "argument 0 of scale"
    expect_at wrong.c array "takes 8 bytes, and was given 4096"
    expect_at wrong.c ampersand "without its &"
    expect_at wrong.c double "takes 4 bytes, and was given 8"
    expect_at wrong.c value "a value, not its address"
    expect_at wrong.c stranger "no buffer"
    expect_at wrong.c after "use after release" "released at wrong.c:"
    expect_at wrong.c stale "launched on a released buffer" "argument 1 of copy"
    expect_at wrong.c twice "double release"
    expect_output "9 mistakes found"
    refuse_output "The program crashed"
}

@test "leaks are at the lines that made them, in a child process too" {
    inspect "$wrong" in-a-child leaks
    expect_status 1
    expect_at wrong.c leak "buffer" "(3 times)" clReleaseMemObject
    expect_at wrong.c event "event" "(3 times)" clReleaseEvent
    expect_at wrong.c retained clReleaseKernel
    expect_output "3 mistakes found"
}

@test "what is right only by luck is found" {
    inspect "$wrong" changed_on_loan freed_on_loan races mapped
    expect_at wrong.c loan "host memory changed"
    expect_at wrong.c freed "freed"
    expect_at wrong.c race "two queues" "clEnqueueWriteBuffer at wrong.c:"
    expect_at wrong.c gated "two queues"
    expect_at wrong.c unordered "out-of-order queue"
    expect_at wrong.c mapped "mapped for writing"
    expect_output "6 mistakes found"
}

@test "advice does not fail the run" {
    inspect "$wrong" halves slow
    expect_status 0
    expect_at wrong.c halves "advice: possible race"
    expect_at wrong.c each "advice: a launch for each item" "(200 times)"
    expect_at wrong.c again "advice: a build in a loop"
}

@test "a launch for each item is seen however the item is chosen" {
    inspect "$wrong" one_by_one
    expect_status 0
    for way in offset float write map buffer; do
        expect_at wrong.c "by_$way" "advice: a launch for each item" "(200 times)"
    done
}

@test "the timeline has a bar for each command, on its queue" {
    inspect "$wrong" halves
    [[ $(grep '^{"name":"copy","cat":"device","ph":"X"' build/inspect/timeline.json |
        grep -o '"tid":[0-9]*' | sort -u | wc -l) == 2 ]]
}

@test "nothing is lost to _Exit" {
    inspect "$wrong" unawaited
    expect_at wrong.c unawaited "never waited for"
    expect_output "leak: the context"
}

@test "a crash keeps the findings before it, and blames no leak" {
    inspect "$wrong" mapped crashes
    expect_status 1
    expect_at wrong.c mapped "mapped buffer"
    expect_output "The program crashed" "Its last launch was of scale" "1 mistake found"
}

@test "a program that opens the loader is reached as a layer" {
    "${CC:-cc}" -g "$ROOT/tests/inspect/opens.c" -o opens -ldl
    inspect opens
    expect_at opens.c opened "leak: the context"
    refuse_output "times)"
}

@test "without debug information it gives the function, and asks for -g" {
    strip --strip-debug "$wrong" -o bare
    inspect bare mapped
    expect_status 1
    expect_output " in mapped: a kernel was run on a mapped buffer" "compile with -g"
}

@test "a program that makes no call fails, and so does one that is not there" {
    inspect true
    expect_status 1
    expect_output "Nothing was inspected" "could not attach"
    inspect "$ROOT/tests/inspect/wrong.c"
    expect_status 2
    expect_output "not a program that can be run"
}

@test "make takes one thing to inspect, and its path stays text" {
    # shellcheck disable=SC2016 # the point is that nothing expands it
    local odd=$PWD/'a $(b) "c" d:e'
    cp "$wrong" "$odd"
    run make -C "$ROOT" inspect PROGRAM="$odd" ARGS=mapped
    expect_failure
    expect_at wrong.c mapped "mapped buffer"
    run make -C "$ROOT" inspect L=7 PROGRAM="$odd"
    expect_output "Give one thing to inspect"
}
