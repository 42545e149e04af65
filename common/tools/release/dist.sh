#!/usr/bin/env bash
# Pack the sources as build/opencl-workbook-$VERSION.tar.gz. It reads .gitignore
# but does not use git, so it works in an unpacked tarball too.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/../../.."

name=opencl-workbook-$VERSION
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
common/tools/copy-workbook.sh "$scratch/$name"

# A pattern that starts with a slash is a path; any other is a name.
# shellcheck disable=SC2086 # the shell is to expand the patterns
while read -r pattern; do
    case $pattern in
    '' | '#'*) ;;
    /*) rm -rf "${scratch:?}/$name"${pattern%/} ;;
    *) find "$scratch/$name" -name "${pattern%/}" -prune -exec rm -r {} + ;;
    esac
done <.gitignore

tar -c -z -f "$scratch/$name.tar.gz" -C "$scratch" "$name"
mkdir -p build
mv "$scratch/$name.tar.gz" build
echo "Built build/$name.tar.gz"
