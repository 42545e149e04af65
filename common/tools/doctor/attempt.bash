# shellcheck shell=bash disable=SC2034,SC2154 # shares variables with doctor.sh
# Run a program that may crash or hang. macOS has no `timeout`, so we keep watch.

patience=${TIME_LIMIT:-60}
child=

# attempt COMMAND...: succeed if it does. Leave its exit status in `status`, what
# it printed in `output`, and a few words on how it ended in `outcome`.
attempt() {
    local deadline=$((SECONDS + patience))
    "$@" >"$scratch/output" 2>&1 </dev/null &
    child=$!
    while kill -0 "$child" && ((SECONDS <= deadline)); do
        sleep 0.05
    done

    if kill -0 "$child"; then
        stop_attempt
        status=124 outcome="hangs (no answer in $patience s)"
    else
        wait "$child"
        status=$? outcome=fails child=
        ((status <= 128)) || outcome="crashes (SIG$(kill -l "$status"))"
    fi
    output=$(<"$scratch/output")
    return "$status"
} 2>/dev/null # the shell has its own words for a crash

# It does not wait, because a process that is stuck in a driver may never go.
stop_attempt() {
    if [[ -n $child ]]; then
        disown "$child"
        kill -KILL "$child"
        child=
    fi
} 2>/dev/null

# The end of what the last attempt printed, less the probe's listing.
last_words() {
    grep -v -E '^(platform|device|Device:) ' <<<"$output" | tail -n 6
}
