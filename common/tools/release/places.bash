# shellcheck shell=bash disable=SC2034 # for the scripts that source this
# Where the workbook is installed, and how it is taken away again.

prefix=${PREFIX:-}
prefix=${prefix/#\~\//$HOME/}
if [[ $prefix != /* ]]; then
    echo "PREFIX must be an absolute path, such as /usr/local or \$HOME/.local." >&2
    exit 2
fi
prefix=${prefix%/}

# DESTDIR is where a packager stages the files. They are run from PREFIX.
staged=${DESTDIR:-}$prefix
home=lib/opencl-workbook
launcher=bin/opencl-workbook

# What was installed, as paths under the prefix, each folder after its contents.
manifest=$staged/$home/installed-files

# A folder that has gained a file of the reader's stays, with that file.
remove_installed() {
    local paths path
    paths=$(<"$manifest")
    while IFS= read -r path; do
        if [[ -d $staged/$path ]]; then
            rmdir "$staged/$path" 2>/dev/null || true
        else
            rm -f "$staged/$path"
        fi
    done <<<"$paths"
}
