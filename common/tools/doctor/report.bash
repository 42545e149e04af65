# shellcheck shell=bash
# How the doctor speaks.

faults=0

heading() {
    printf '\n%s\n' "$1"
}

ok() {
    echo "  ok     $1"
}

# note FINDING [DETAIL...]: something to know, which needs no mending.
note() {
    echo "  note   $1"
    details "${@:2}"
}

# fault FINDING DETAIL...: the last detail is the remedy.
fault() {
    faults=$((faults + 1))
    echo "  FAULT  $1"
    details "${@:2}"
}

details() {
    printf '%s\n' "$@" | sed -n 's/^./         &/p'
}

# conclude STATUS SENTENCE
conclude() {
    case $faults in
    0) heading "$2 No faults." ;;
    1) heading "$2 1 fault, with its remedy, is above." ;;
    *) heading "$2 $faults faults, with their remedies, are above. Start with the first." ;;
    esac
    exit "$1"
}
