# shellcheck shell=bash
# The reader's folder, work/. The appendix "Writing an exercise" describes it.

PROGRESS=work/progress
PROGRESS_HEADER='opencl-workbook progress 1'

exercises() {
    local folder
    for folder in lessons/*/exercise/starter; do
        folder=${folder#lessons/}
        [[ $folder == '*'* ]] || echo "${folder%%/*}"
    done
}

starter_of() {
    local files=("lessons/$1/exercise/starter"/*.*[a-z])
    echo "${files[0]}"
}

answer_of() {
    local starter
    starter=$(starter_of "$1")
    echo "work/$1/${starter##*/}"
}

fingerprint_of() {
    [[ ! -f $1 ]] || cksum <"$1" | awk '{ print $1 "-" $2 }'
}

fingerprint() {
    fingerprint_of "$(answer_of "$1")"
}

# recall LESSON KEY
recall() {
    [[ ! -f $PROGRESS ]] || awk -v lesson="$1" -v key="$2" \
        '$1 == lesson && $2 == key { value = $3 } END { print value }' "$PROGRESS"
}

# remember LESSON KEY [VALUE]: with no value, forget. The file is replaced in
# one step, so an interruption can't leave half of it.
remember() {
    mkdir -p work
    {
        echo "$PROGRESS_HEADER"
        [[ ! -f $PROGRESS ]] || awk -v lesson="$1" -v key="$2" \
            'NR > 1 && !($1 == lesson && $2 == key)' "$PROGRESS"
        [[ -z ${3:-} ]] || echo "$1 $2 $3"
    } >"$PROGRESS.$$"
    mv -f "$PROGRESS.$$" "$PROGRESS"
}

# Print one of: new, started, solved, edited (since it was solved), skipped.
state_of() {
    local now solved
    now=$(fingerprint "$1")
    if [[ -z $now ]]; then
        echo new
        return
    fi
    solved=$(recall "$1" solved)
    if [[ $solved == "$now" ]]; then
        echo solved
    elif [[ -n $(recall "$1" skipped) ]]; then
        echo skipped
    elif [[ -n $solved ]]; then
        echo edited
    else
        echo started
    fi
}

# judge LESSON: check the reader's answer, record the verdict and return it.
judge() {
    local status=0 checked
    checked=$(fingerprint "$1") # now, as the file may be saved again meanwhile
    common/tools/tutor/judge.sh "$1" "$(answer_of "$1")" &
    wait $! || status=$?
    case $status in
    0) remember "$1" solved "$checked" && remember "$1" skipped ;;
    1) remember "$1" solved && remember "$1" skipped ;;
    77) remember "$1" skipped yes ;;
    *) exit "$status" ;; # interrupted, or badly called: there is no verdict
    esac
    return "$status"
}

progress_is_sound() {
    [[ -s $PROGRESS && -z $(tail -c 1 "$PROGRESS") ]] &&
        [[ $(head -n 1 "$PROGRESS" | tr -d '\0') == "$PROGRESS_HEADER" ]] &&
        ! tail -n +2 "$PROGRESS" | LC_ALL=C grep -a -v -E \
            '^[^ ]+ (solved [0-9]+-[0-9]+|hints [1-9]|skipped yes)$' >/dev/null
}

# The answers are the truth, so a lost progress file is rebuilt from them.
open_progress() {
    local lesson answer started=()
    progress_is_sound 2>/dev/null && return
    if grep -a -q -s -x -E 'opencl-workbook progress [2-9]' "$PROGRESS"; then
        echo "$PROGRESS comes from a newer workbook. Update this one, or delete that file." >&2
        exit 1
    fi
    rm -f "$PROGRESS"
    for lesson in $(exercises); do
        answer=$(answer_of "$lesson")
        if [[ -f $answer ]] && ! cmp -s "$answer" "$(starter_of "$lesson")"; then
            started+=("$lesson")
        fi
    done
    ((${#started[@]} > 0)) || return 0

    # Under another name until it is whole, in case of an interruption.
    echo "$PROGRESS is missing or damaged. Rebuilding it from your answers."
    local finished=$PROGRESS PROGRESS=$PROGRESS.new
    rm -f "$PROGRESS"
    for lesson in "${started[@]}"; do
        echo "  checking $lesson"
        judge "$lesson" >/dev/null || true
    done
    mv -f "$PROGRESS" "$finished"
}
