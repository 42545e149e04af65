#!/usr/bin/env bash
# Remove the files that install.sh listed, and no others.
set -euo pipefail
source "$(dirname "$0")/places.bash"

if [[ ! -f $manifest ]]; then
    echo "The workbook is not installed in $staged, so nothing was removed."
    exit 0
fi
remove_installed
echo "Removed the workbook from $staged."
[[ ! -d $staged/$home ]] || echo "$staged/$home stays, as it holds files that we did not install."
