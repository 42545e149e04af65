# shellcheck shell=bash disable=SC2034,SC2154 # shares variables with doctor.sh
# Try a program, and keep how it ended.

# attempt COMMAND...: succeed if it does. Leave its exit status in `status`, what
# it printed in `output`, and a few words on how it ended in `outcome`.
attempt() {
    supervise "$scratch/output" "$@"
    status=$? outcome=fails
    if ((status == TIMED_OUT)); then
        outcome="hangs (no answer in $TIME_LIMIT s)"
    elif ((status > 128)); then
        outcome="crashes (SIG$(kill -l "$status"))"
    fi
    output=$(<"$scratch/output")
    return "$status"
}

# The end of what the last attempt printed, less the probe's listing.
last_words() {
    grep -v -E '^(platform|device|Device:) ' <<<"$output" | tail -n 6
}
