#!/usr/bin/env bash
# install.sh NEED...: install those that are missing, with apt. Where that can't
# be done, say how, and fail only if the workbook can't run without them.
set -euo pipefail
source "$(dirname "$0")/needs.sh"

read -r -a missing <<<"$(missing_needs "$@" | paste -s -d ' ' -)"
((${#missing[@]} > 0)) || exit 0
describe_missing "${missing[@]}"

leave_it_to_the_reader() {
    echo "$1" >&2
    install_advice "${missing[@]}" >&2
    if [[ -n $(missing_needs compiler opencl) ]]; then
        exit 1
    fi
    echo "Going on without: whatever needs them will say so." >&2
    exit 0
}

[[ $(package_manager) == apt ]] || leave_it_to_the_reader "There is no apt here, so nothing was installed."

as_root=(env)
if (($(id -u) != 0)); then
    # Away from a terminal nobody can type a password.
    if ! has_command sudo || ! { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; then
        leave_it_to_the_reader "Installing takes root's rights, so nothing was installed."
    fi
    as_root=(sudo env)
fi

echo "Packages to install: $(packages_for "${missing[@]}")"
if [[ -t 0 ]]; then
    read -r -p "Install them with apt-get? [Y/n] " answer || answer=n
    [[ $answer == "" || $answer == [Yy]* ]] || leave_it_to_the_reader "Nothing was installed."
fi

apt=("${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
"${apt[@]}" update || echo "Some package lists are out of date; trying with what is there." >&2
read -r -a packages <<<"$(packages_for "${missing[@]}")"
"${apt[@]}" install -y --no-install-recommends "${packages[@]}" ||
    leave_it_to_the_reader "apt-get failed."
