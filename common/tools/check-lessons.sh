#!/usr/bin/env bash
# check-lessons.sh [--small] FOLDER...: run those lessons, a line for each, and
# show the output of any that fail. --small gives each its SMALL_ARGS.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD

small=
if [[ ${1:-} == --small ]]; then
    small=yes
    shift
fi

# Some lessons write pictures into the folder that they run in.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

passed=0 failed=0 skipped=0 device=
for folder in "$@"; do
    lesson=${folder#lessons/}
    arguments=${small:+$(make -s -C "$root/$folder" small-args)}
    status=0
    # shellcheck disable=SC2086 # a list of words
    output=$("$root/common/tools/run-lesson.sh" "$root/$folder" $arguments 2>&1) || status=$?

    # Every other lesson would only say the same.
    if ((passed == 0)) && [[ $output == "OPENCL_DEVICE="*" matches none "* ]]; then
        echo "$output" >&2
        exit 1
    fi
    if [[ -z $device ]]; then
        device=$(grep -m 1 '^Device: ' <<<"$output") && echo "$device"
    fi
    case $status in
    0)
        passed=$((passed + 1))
        echo "pass  $lesson"
        ;;
    77)
        skipped=$((skipped + 1))
        reason=$(sed -n 's/^Skipped: //p' <<<"$output")
        echo "skip  $lesson: ${reason:-not built, as a package is missing}"
        ;;
    *)
        failed=$((failed + 1))
        echo "FAIL  $lesson (exit status $status)"
        echo "      ${output//$'\n'/$'\n'      }"
        ;;
    esac
done

echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0))
