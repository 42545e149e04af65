#!/usr/bin/env bats
# The benchmark at tiny sizes: what it reports and refuses, never its speed.

load ../support/helpers

# One copy for all the tests, so that each program is built once.
setup_file() {
    copy_workbook "$BATS_FILE_TMPDIR/copy"
}

setup() {
    use_drivers pocl
    cd "$BATS_FILE_TMPDIR/copy" || return
    cmp -s {"$ROOT"/,}kernels/sgemm/sgemm.cl || cp {"$ROOT"/,}kernels/sgemm/sgemm.cl
}

@test "bench.tsv has its header, and a sound row for every benchmark" {
    run make bench ARGS=--small
    expect_status 0
    expect_output "Peers found:" spread
    [[ $(head -n 1 build/bench.tsv | tr '\t' ,) == kernel,size,device,rate,unit,peer,peer_rate,ratio ]]
    run awk -F '\t' 'NR > 1 && !(NF == 8 && $4 > 0 && ($6 == "-" || $7 > 0 && $8 != "-"))' build/bench.tsv
    [[ -z $output ]]
    for source in tests/bench/*.c; do
        cut -f 1 build/bench.tsv | grep -E "^$(basename "$source" .c)(-|$)"
    done
}

@test "ONLY chooses, and a kernel with no peer is timed alone" {
    run make bench ARGS=--small ONLY=reduce PEERS=
    expect_status 0
    expect_output "Peers found: none"
    [[ $(tail -n +2 build/bench.tsv | cut -f 1,6-8 | tr '\t' , | xargs) == "reduce,-,-,- reduce-locate,-,-,-" ]]
}

@test "a missing peer's package is named" {
    run make bench ARGS=--small ONLY=reduce OPENMP_LIBS=-lnowhere CLBLAST_LIBS=-lnowhere
    expect_status 0
    expect_output "Not found: openmp" libomp-dev
    refuse_output libclblast-dev
}

@test "SIZE takes each form, and is repeated as it was typed" {
    run make bench ARGS=--small ONLY=sgemm PEERS= SIZE="7x9x11 2^3x5X010 12^3 2^4 13"
    expect_status 0
    [[ $(tail -n +2 build/bench.tsv | cut -f 2 | xargs) == "7x9x11 2^3x5X010 12^3 2^4 13" ]]
}

@test "a SIZE that is mistyped or too large is refused before anything is timed" {
    for size in 0 -5 1e6 2^ ^2 4x4 4x4x 4x4x4x4 4x0x4 2^31 2^64 2^2^2 99999999999999999999 "5;ls" "8 x"; do
        run make bench ONLY=sgemm PEERS= SIZE="$size"
        expect_failure
        expect_output "sgemm takes a SIZE such as"
        refuse_output GFLOP/s
    done
    run make bench ONLY=sgemm PEERS= SIZE=2^20
    expect_failure
    expect_output "2^20 is too large"
    [[ ! -e build/bench.tsv ]]
}

@test "without ONLY, SIZE runs the benchmarks that can take it" {
    run make bench ARGS=--small PEERS= SIZE=7x9x11
    expect_status 0
    expect_output "Skipped: reduce"
    [[ $(tail -n +2 build/bench.tsv | cut -f 1 | xargs) == "hgemm sgemm" ]]
    run make bench PEERS= SIZE=many
    expect_failure
    expect_output "Nothing was measured"
}

@test "an unknown name lists the benchmarks" {
    run make bench ONLY=redux
    expect_failure
    expect_output '"redux"' reduce transpose
}

@test "a wrong result is refused, and leaves no figures" {
    edit kernels/sgemm/sgemm.cl "sums[i][j] += a_rows" "sums[i][j] = a_rows"
    run make bench-record MACHINE=wrong ARGS=--small ONLY=sgemm PEERS=
    expect_failure
    expect_output "the result of ours is wrong"
    [[ ! -e build/bench.tsv && ! -e book/benchmarks/wrong.tsv ]]
}

@test "a record needs a name, and ONLY and SIZE replace just their own rows" {
    run make bench-record
    expect_failure
    expect_output MACHINE=
    for only in "transpose reduce" reduce; do
        make bench-record MACHINE=trial ARGS=--small ONLY="$only" PEERS=
    done
    run cut -f 1,12 book/benchmarks/trial.tsv
    ((${#lines[@]} == 4))
    [[ ${lines[1]} == reduce*'make bench ONLY="reduce"'* ]]
    [[ ${lines[3]} == transpose*'ONLY="transpose reduce"'* ]]
    for size in 5 6 5; do
        make bench-record MACHINE=trial ARGS=--small ONLY=reduce PEERS= SIZE=$size
    done
    [[ $(grep $'^reduce\t' book/benchmarks/trial.tsv | cut -f 2 | sort | xargs) == "2^16 5 6" ]]
}
