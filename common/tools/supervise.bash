# shellcheck shell=bash
# Run a program that may crash, hang or print without end, for the doctor and
# the tutor. macOS has no `timeout`, so we keep watch. Give TIME_LIMIT its
# default before sourcing this, and call stop_supervised on exit.

if [[ ! $TIME_LIMIT =~ ^[1-9][0-9]{0,5}$ ]]; then
    echo "TIME_LIMIT is a number of seconds, such as 60, and not \"$TIME_LIMIT\"." >&2
    exit 2
fi
TIMED_OUT=124
supervised=

# supervise OUTPUT COMMAND...: return the command's exit status, or TIMED_OUT.
# The shell's own notice of a crash is dropped: the caller says it better.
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

# It waits only a moment, because a process that is stuck in a driver may never go.
stop_supervised() {
    local deadline=$((SECONDS + 2))
    [[ -n $supervised ]] || return 0
    disown "$supervised" || true
    kill -KILL -- "-$supervised" || true
    while kill -0 "$supervised" && ((SECONDS < deadline)); do
        sleep 0.05
    done
    supervised=
} 2>/dev/null
