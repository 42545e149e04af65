# shellcheck shell=bash disable=SC2154 # shares variables with doctor.sh
# Which device the lessons choose, and which of them can't run. Both come from
# running them.

# Why a lesson was not built, going by the NEEDS in its Makefile.
why_not_built() {
    local needs
    read -r -a needs <<<"$(sed -n 's/^NEEDS *[:+]*= *//p' "$1/Makefile")"
    if ((${#needs[@]} > 0)); then
        "$root/common/tools/setup/require.sh" "${needs[@]}" 2>&1
    fi
}

check_lessons() {
    local makefile folder lesson device='' right=0 total=0 faults_before=$faults
    heading "Lessons (running each one; the first time takes a minute or two)"
    if ! is_installed && ! build all; then
        fault "Not every lesson builds." "$(last_words)" "Run make to see the whole message."
    fi

    # Some lessons write pictures into the folder that they run in.
    cd "$scratch" || return
    for makefile in "$root"/lessons/*/Makefile; do
        folder=${makefile%/Makefile}
        lesson=${folder##*/}
        total=$((total + 1))
        if [[ ! -x $folder/lesson ]]; then
            note "$lesson can't run: it is not built." "$(why_not_built "$folder")"
            continue
        fi

        attempt "$folder/lesson"
        if [[ -z $device ]] && device=$(grep -m 1 '^Device: ' <<<"$output"); then
            ok "The lessons will use: ${device#Device: }${OPENCL_DEVICE:+ (OPENCL_DEVICE=$OPENCL_DEVICE)}"
        fi

        if ((status == 0)); then
            right=$((right + 1))
            if grep -q '^Skipped' <<<"$output"; then
                note "$lesson runs in part." "$(grep '^Skipped' <<<"$output")"
            fi
        elif ((status == 77)); then
            note "$lesson can't run on this device." "$(sed -n 's/^Skipped: //p' <<<"$output")"
        elif [[ $output == *"OPENCL_DEVICE=${OPENCL_DEVICE:-} matches none"* ]]; then
            fault "OPENCL_DEVICE=$OPENCL_DEVICE matches none of the devices above." \
                "Set it to gpu, cpu, a pair of indexes or part of a name, or: unset OPENCL_DEVICE"
            return 1
        else
            fault "$lesson $outcome." "$(last_words)" \
                "Undo any change to it, or choose another device with OPENCL_DEVICE."
            # If the very first one hangs, so will the rest.
            ((status != TIMED_OUT || right > 0)) || return 1
        fi
    done
    ((right == 0)) || ok "$right of $total lessons ran and were right."
    ((right > 0 && faults == faults_before))
}
