#!/usr/bin/env bats

load ../support/helpers

setup() {
    needs mpi png
    copy_lesson 35-cluster
    rm -rf frames
}

# on RANKS ARGUMENT...
on() {
    RANKS=$1 run timeout 120 ./launch.sh ./lesson "${@:2}"
}

@test "1, 2 and 3 ranks give lesson 34's plate, bit for bit" {
    # Uneven slabs, slabs with no interior, and rows too long for MPI to put by.
    for arguments in "101 67 19" "4 9 6" "7 40000 4"; do
        read -r -a words <<<"$arguments"
        checksum=$("$ROOT/lessons/34-stencil/lesson" "${words[@]}" | grep '^Checksum')
        for ranks in 1 2 3; do
            on "$ranks" "${words[@]}"
            expect_status 0
            expect_output "Ranks: $ranks." "$checksum"
            cmp frames/cluster-*"${words[2]}".png frames/plate-*0"${words[2]}".png
        done
        rm -r frames
    done
}

@test "make run starts two ranks, and the program alone is one" {
    run "$ROOT/common/tools/run-lesson.sh" . 8 8 2
    expect_status 0
    expect_output "Ranks: 2."
    run ./lesson 8 8 2
    expect_status 0
    expect_output "Ranks: 1."
}

@test "ranks take a device each, and share when there are too few" {
    use_drivers pocl
    POCL_DEVICES="pthread pthread" on 3 8 8 2
    expect_status 0
    [[ $(grep -o 'took device .*' <<<"$output" | sort | cut -d ' ' -f 3 | xargs) == "0:0 0:0 0:1" ]]
}

@test "refuses more ranks than rows, and a RANKS that is no count" {
    on 3 2
    expect_status 2
    expect_output "a row for each rank"
    for ranks in 0 two "2 -x" 100; do
        on "$ranks"
        expect_status 2
        expect_output "RANKS must be"
    done
}

@test "every rank ends when their kernel does not build" {
    echo mistake >>slab.cl
    on 2 8 8 2
    expect_failure
    ((status != 124))
    expect_output slab.cl
}

@test "fails when the edges of a slab ignore a ghost" {
    edit slab.cl "up = in[i - columns]" "up = y > 1 ? in[i - columns] : 0"
    on 1 21 21 3
    expect_status 0
    on 2 21 21 3
    expect_status 1
    expect_output WRONG
}

@test "without MPI it is skipped, with the package's name" {
    copy_workbook "$BATS_TEST_TMPDIR/workbook"
    cd "$BATS_TEST_TMPDIR/workbook"
    mkdir absent
    echo '#error not installed' >absent/mpi.h
    run make -s -C lessons/35-cluster CPPFLAGS="-I$PWD/absent"
    expect_status 0
    expect_output "Skipped: lesson 35-cluster" mpich
    [[ ! -e lessons/35-cluster/lesson ]]
}

@test "every rank ends before the work when a file is in the way of the frame" {
    echo mine >frames
    on 2 8 8 2
    expect_failure
    ((status != 124))
    expect_output "folder frames"
    refuse_output "a step"
}
