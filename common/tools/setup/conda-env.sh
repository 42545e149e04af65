#!/usr/bin/env bash
# conda-env.sh NAME PACKAGE...: install packages from conda-forge into
# build/conda/NAME, for tests that need a newer release than the system has.
# Where there is no conda to do it, say so and succeed: those tests then skip.
set -euo pipefail

if (($# < 2)); then
    echo "Usage: conda-env.sh NAME PACKAGE..." >&2
    exit 2
fi
name=build/conda/$1
folder=$(cd "$(dirname "$0")/../../.." && pwd)/$name
shift

if [[ -d $folder ]]; then
    echo "$name is already there."
    exit 0
fi

if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "There is no micromamba, mamba or conda here, so $name was not made."
    echo "The tests that need it ($*) will skip."
    exit 0
fi

# Half an environment must not pass for a whole one next time.
trap 'rm -rf "$folder"' EXIT
echo "Installing into $name: $*"
"$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
trap - EXIT
