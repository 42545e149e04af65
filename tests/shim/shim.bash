# shellcheck shell=bash
# The two checks that the shim makes possible. Each prints what it finds wrong.

SHIM=$ROOT/build/tests/shim/shim.so

use_shim() {
    [[ $(uname -s) == Linux ]] || skip "the shim works only on Linux"
    use_drivers pocl
    # PoCL keeps its usual, warm cache, though each run gets a new XDG_CACHE_HOME.
    export POCL_CACHE_DIR=${POCL_CACHE_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/pocl/kcache}
    cd "$BATS_TEST_TMPDIR" || return
}

# shimmed VARIABLE=VALUE PROGRAM [ARGUMENT...]: a run that finds nothing left by
# the last one, and so makes the same calls. A hang ends with status 124.
shimmed() {
    local folder
    folder=$(mktemp -d "$BATS_TEST_TMPDIR/run.XXXXXX")
    (
        cd "$folder" || exit
        # LD_PRELOAD can't hold a path with spaces, so it gets only the name.
        exec timeout "${PATIENCE:-120}" env XDG_CACHE_HOME="$folder" LD_PRELOAD=shim.so \
            LD_LIBRARY_PATH="${SHIM%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$@" 2>&1
    )
}

# describe_site PROGRAM SITE: "clFinish at launch.c:20 main.c:31".
describe_site() {
    local lines
    lines=$(tr , '\n' <<<"${2#*@}" | addr2line -s -i -e "$1" | grep -o '^[^?]*:[0-9]\+' | paste -s -d ' ' -)
    echo "${2%@*} at $lines"
}

# count_calls PROGRAM [ARGUMENT...]: an undisturbed run, logged in calls.log. On
# the way each site fails in a fork, which leaves its output in forks/.
count_calls() {
    rm -rf calls.log forks
    mkdir forks
    shimmed SHIM_LOG="$PWD/calls.log" SHIM_FORKS="$PWD/forks" "$@"
}

# check_releases PROGRAM: calls.log has one release for each create and retain.
check_releases() {
    local problems site problem
    grep -q '^take ' calls.log || { echo "The shim saw nothing created." && return 1; }
    problems=$(awk -f "$ROOT/tests/shim/ledger.awk" calls.log | sort -u)
    [[ -n $problems ]] || return 0
    while read -r site problem; do
        echo "$problem, by $(describe_site "$1" "$site")"
    done <<<"$problems"
    return 1
}

# judge_fault SITE PROGRAM [ARGUMENT...]: fail the call at one site, and print
# what is wrong with the outcome. FALLBACKS names the calls that may be survived.
judge_fault() {
    local site=$1 call=${1%@*} status=0 output report
    shift
    output=$(shimmed SHIM_FAIL="$site" "$@") || status=$?
    report=${output#*shim: this call fails}

    if [[ $report == "$output" ]]; then
        echo "not reached again (exit status $status)"
    elif ((status == 124)); then
        echo "hang"
    elif ((status > 128)); then
        echo "crash (signal $((status - 128)))"
    elif ((status == 0)) && [[ " ${FALLBACKS:-} " == *" $call "* ]]; then
        [[ $report == *"OK: "* ]] || echo "fell back, but never said OK"
    elif ((status != 1)); then
        echo "unnoticed (exit status $status)"
    elif ! grep -q -w "$call" <<<"$report"; then
        echo "not named"
    fi
}

# check_faults PROGRAM [ARGUMENT...]: judge every site in calls.log. With
# WHOLE_RUNS=1 no fork is taken at its word, which is many times slower.
check_faults() {
    local sites site problem status=0
    sites=$(awk -v all="${WHOLE_RUNS:-}" -f "$ROOT/tests/shim/whole-runs.awk" calls.log)
    [[ -n $sites ]] || { echo "The shim saw no call." && return 1; }
    for site in $sites; do
        problem=$(judge_fault "$site" "$@")
        if [[ -n $problem ]]; then
            echo "$problem: $(describe_site "$1" "$site")"
            status=1
        fi
    done
    return "$status"
}

# missing_from_shim PROGRAM: the cl* functions that it imports and the shim lacks.
missing_from_shim() {
    comm -23 <(opencl_symbols --undefined-only "$1") <(opencl_symbols --defined-only "$SHIM")
}

opencl_symbols() {
    nm -D "$@" | grep -o -w 'cl[A-Z][A-Za-z0-9]*' | sort -u
}

# check_lesson NAME: both checks, on the lesson's small job.
check_lesson() {
    local folder=$ROOT/lessons/$1 program small FALLBACKS
    [[ -x $folder/lesson ]] || skip "not built, as a package is missing"
    read -r -a small <<<"$(small_args "$1")"
    FALLBACKS=$(awk -v lesson="$1" '$1 == lesson { printf "%s ", $2 }' "$ROOT/tests/shim/fallbacks.txt")

    for program in "$folder"/lesson*; do
        [[ -x $program ]] || continue
        run count_calls "$program" "${small[@]}"
        skip_if_lesson_skipped
        expect_status 0
        check_releases "$program"
        # A C++ destructor can't report a failure, so only releases count there.
        [[ $program == *-cpp ]] || check_faults "$program" "${small[@]}"
    done
}
