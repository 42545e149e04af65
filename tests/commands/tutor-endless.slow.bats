# An answer that never ends is stopped, and one that is only held up is not.
load ../support/helpers
load ../support/tutor

setup_file() {
    make_small_workbook
}

setup() {
    enter_small_workbook
    export OCLGRIND=none
}

teardown() {
    [[ -z ${job:-} ]] || kill -KILL -- "-$job" 2>/dev/null || true
}

LOOP='s/return result;/for (;;) {}/'
DEADLOCK='s/return result;/cl_event e = clCreateUserEvent(context, NULL); clWaitForEvents(1, \&e); &/'

# start_job COMMAND...: as at a terminal, where it gets a process group.
start_job() {
    set -m
    env --default-signal=INT "$@" >"$BATS_TEST_TMPDIR/log" 2>&1 3>&- &
    job=$!
    set +m
}

checker_runs() {
    [[ -n $(checkers) ]]
}

has_ended() {
    ! kill -0 "$1"
}

all_have_ended() {
    ! checker_runs && ! pgrep -g "$job" -r R,S,D >/dev/null
}

@test "a loop and a deadlock are each stopped, and leave no process" {
    solve 07-arguments
    make exercise L=7 # so that the limit need not cover a cold build of the kernel
    for answer in "$LOOP" "$DEADLOCK"; do
        TIME_LIMIT=2 check_edited 07-arguments "$answer"
        expect_output "did not finish in 2 seconds" "Not solved"
        [[ -z $(checkers) ]]
    done
}

@test "the time that a program waits for a processor is not held against it" {
    TIME_LIMIT=1
    source common/tools/supervise.bash
    # For over three seconds it gets almost none of the processor that it shares.
    local processor
    processor=$(awk '/^Cpus_allowed_list/ { print $2 + 0 }' /proc/self/status)
    start_job taskset -c "$processor" bash -c 'while ((SECONDS < 60)); do :; done'
    supervise /dev/null taskset -c "$processor" nice -n 19 bash -c 'while ((SECONDS < 4)); do :; done'
}

@test "a program that ends at the last moment keeps its own status" {
    TIME_LIMIT=1
    source common/tools/supervise.bash
    local go=$BATS_TEST_TMPDIR/go looks=0 ending=0
    # It is never found awake, and ends during the look that uses up its time.
    is_awake() {
        if ((++looks == LOOKS_A_SECOND)); then
            touch "$go"
            eventually has_ended "$supervised"
        fi
        return 1
    }
    supervise /dev/null bash -c "until [[ -e '$go' ]]; do sleep 0.1; done; exit 7" || ending=$?
    ((ending == 7))
}

@test "a short sleep is not counted as a whole second" {
    TIME_LIMIT=1
    source common/tools/supervise.bash
    local looks=0
    is_awake() { ((++looks != 1)); }
    supervise /dev/null sleep 2
    ((looks > 0))
}

@test "Ctrl-C leaves no process and no scratch folder" {
    edit_solution 07-arguments "$DEADLOCK"
    start_job make exercise L=7
    eventually checker_runs
    kill -INT -- "-$job"
    wait "$job" || true
    [[ -z $(checkers) && -z $(ls build/exercises) ]]
}

@test "nothing outlives a killed make watch, whether make or its whole job is killed" {
    edit_solution 07-arguments "$DEADLOCK"
    for whole_job in '' -; do
        start_job make watch L=7 TIME_LIMIT=600
        eventually checker_runs
        kill -KILL -- "$whole_job$job"
        wait "$job" || true
        eventually all_have_ended
    done
}

@test "a watch that is waiting for a save ends with its make" {
    start_job make watch L=7
    eventually grep -q Waiting "$BATS_TEST_TMPDIR/log"
    kill -KILL "$job"
    wait "$job" || true
    eventually all_have_ended
}
