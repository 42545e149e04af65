# shellcheck shell=bash
# Run a program that may crash, hang or print without end.

TIME_LIMIT=${TIME_LIMIT:-30}
if [[ ! $TIME_LIMIT =~ ^[1-9][0-9]{0,5}$ ]]; then
    echo "TIME_LIMIT is a number of seconds, such as 60, and not \"$TIME_LIMIT\"." >&2
    exit 2
fi
TIMED_OUT=124
supervised=

# supervise OUTPUT COMMAND...: return the command's exit status, or TIMED_OUT.
# The shell's own notice of a crash is dropped; explain_ending says it better.
supervise() {
    local output=$1 status=0 deadline=$((SECONDS + TIME_LIMIT))
    shift
    set -m # a process group of its own, so that one signal stops all of it
    (
        ulimit -c 0 -f 65536 || true # no core file, and 64 MiB of output
        exec "$@"
    ) >"$output" 2>&1 </dev/null &
    supervised=$!
    set +m

    while kill -0 "$supervised"; do
        if ((SECONDS > deadline)); then
            stop_supervised
            return "$TIMED_OUT"
        fi
        sleep 0.05
    done
    wait "$supervised" || status=$?
    stop_supervised
    return "$status"
} 2>/dev/null

stop_supervised() {
    if [[ -n $supervised ]]; then
        kill -KILL -- "-$supervised" || true
        wait "$supervised" || true
    fi
    supervised=
} 2>/dev/null

# explain_ending STATUS: the checker explains status 1 itself.
explain_ending() {
    if (($1 == 0)); then
        echo "The answer ended the program before the checks were over. Return instead."
    elif (($1 == TIMED_OUT)); then
        echo "The answer did not finish in $TIME_LIMIT seconds, and was stopped. Look for a loop"
        echo "that never ends, or a wait for something that never happens."
        echo "On a slow machine, allow more time with TIME_LIMIT=120."
    elif (($1 > 128)) && [[ $(kill -l "$1" 2>/dev/null) == XFSZ ]]; then
        echo "The answer printed without end, and was stopped. Look for an endless loop."
    elif (($1 > 128)); then
        echo "The answer crashed (SIG$(kill -l "$1" 2>/dev/null)). The usual causes are an index far outside an"
        echo "array, a host pointer where a cl_mem belongs, an object used after its"
        echo "release, and a barrier that only some work-items reach."
    fi
}
