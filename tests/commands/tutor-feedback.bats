# What the reader is told about each kind of wrong answer.
load ../support/helpers
load ../support/tutor

setup_file() {
    make_small_workbook
}

setup() {
    enter_small_workbook
}

ENDLESS='s/if (i < n)/while (n > 0) ((volatile global float *)y)[0] = 1; &/'

@test "a wrong element comes with its input, both values, a count and the pattern" {
    check_edited 01-first 's/i < n/i < n \/ 16 * 16/'
    expect_failure
    expect_output "y[48] is the first wrong element" "x[48] = " "expected: " "got: " \
        "11 of 59 wrong" "never written" "only the last group"
}

@test "writes on either side of a buffer, and to an input, are caught" {
    check_edited 01-first 's/i < n/i <= n/'
    expect_output "written past the end, at y[59]" "Not solved"
    check_edited 01-first 's/if (i < n)/y[-1] = 0; &/'
    expect_output "written before the start, at y[-1]" "Not solved"
    check_edited 01-first 's/const //; s/factor \* x\[i\];/x[i] *= factor;/'
    expect_output "x is an input, but x[0] was changed" "Not solved"
}

@test "NaN does not pass, and a shift is named" {
    check_edited 01-first 's/factor \* x\[i\];/NAN;/'
    expect_output "are NaN" "Not solved"
    check_edited 01-first 's/x\[i\];/x[i + 1];/'
    expect_output "shifted one place to the left" "Not solved"
}

@test "an answer that does not compile is shown with its file and line" {
    check_edited 01-first 's/x\[i\];/z[i];/'
    expect_failure
    expect_output "work/01-first/scale.cl:6"
    check_edited 07-arguments '7s/cl_int/cl_itn/'
    expect_failure
    expect_output "work/07-arguments/evaluate.c:7" "does not compile"
}

@test "right results with a race or a stray read are not passed" {
    needs oclgrind
    check_edited 01-first 's/y\[i\] = .*;/{ volatile float old = y[0]; & }/'
    expect_failure
    expect_output "data race" "work/01-first/scale.cl:6"
    check_edited 01-first 's/if (i < n)/volatile float early = x[i]; &/'
    expect_failure
    expect_output "Invalid read" "work/01-first/scale.cl:5"
}

@test "right results with a misused call are not passed" {
    needs oclgrind
    check_edited 07-arguments 's/return result;/clSetKernelArg(kernel, 9, sizeof x, \&x); &/'
    expect_failure
    expect_output "Oclgrind found a fault" "clSetKernelArg"
}

@test "without Oclgrind a right answer passes, and says what was not checked" {
    solve 01-first
    OCLGRIND=no-such-program run make exercise L=1
    expect_status 0
    expect_output "were not checked: Oclgrind is not installed"
}

@test "a release too many is caught before the driver sees it" {
    check_edited 07-arguments 's/CL_CHECK(clReleaseMemObject(terms_buffer));/& &/'
    expect_failure
    expect_output "clCreateBuffer was released too often"
}

@test "an event is counted like any other object" {
    local mark='cl_event e; clEnqueueMarkerWithWaitList(queue, 0, NULL, \&e);'
    check_edited 07-arguments "s/return result;/$mark &/"
    expect_failure
    expect_output "clEnqueueMarkerWithWaitList was leaked: a clReleaseEvent is missing"
    check_edited 07-arguments "s/return result;/$mark clFinish(queue); clReleaseEvent(e); &/"
    expect_status 0
}

@test "an answer can't pass by ending the program" {
    check_edited 07-arguments 's/return result;/exit(0);/'
    expect_failure
    expect_output "ended the program"
}

@test "a crash is explained, with the case that caused it" {
    check_edited 07-arguments 's/return result;/abort();/'
    expect_failure
    expect_output "crashed (SIGABRT)" "Case: count = 4"
}

@test "an endless loop is stopped and leaves no process" {
    TIME_LIMIT=2 check_edited 01-first "$ENDLESS"
    expect_failure
    expect_output "did not finish in 2 seconds"
    [[ -z $(checkers) ]]
}

@test "endless printing is stopped and cut short" {
    check_edited 07-arguments 's/return result;/for (;;) printf("%4000d\\n", result);/'
    expect_failure
    expect_output "printed without end" "more lines)"
}

checker_runs() {
    [[ -n $(checkers) ]]
}

@test "Ctrl-C leaves no process and no scratch folder" {
    solve 01-first
    sed "$ENDLESS" lessons/01-first/exercise/solution/scale.cl >work/01-first/scale.cl
    set -m # as at a terminal, where Ctrl-C goes to the whole job
    env --default-signal=INT make exercise L=1 3>&- &
    set +m
    eventually checker_runs
    kill -INT -- "-$!"
    wait $! || true
    [[ -z $(checkers) && -z $(ls build/exercises) ]]
}

@test "the judge gives no verdict on a lesson that does not exist" {
    run common/tools/tutor/judge.sh 1 lessons/01-first/exercise/solution/scale.cl
    expect_status 2
    expect_output "Usage: "
}
