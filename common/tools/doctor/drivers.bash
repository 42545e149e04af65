# shellcheck shell=bash disable=SC2034,SC2154 # shares variables with doctor.sh
# The loader, each driver by itself, and then all of them together.

working_devices=0

# Where the loader looks for drivers: .icd files and libraries, one a line.
list_drivers() {
    local folder=${OPENCL_VENDOR_PATH:-/etc/OpenCL/vendors} file
    local place=${OCL_ICD_VENDORS:-$folder}
    tr : '\n' <<<"${OCL_ICD_FILENAMES:-}" | grep .
    if [[ -d $place ]]; then
        for file in "${place%/}"/*.icd; do
            [[ ! -e $file && ! -L $file ]] || echo "$file"
        done
    elif [[ $place == *.icd && -f $folder/$place ]]; then
        echo "$folder/$place"
    elif [[ -f $place || $place != */* ]]; then
        echo "$place"
    fi
}

# The library that an .icd file names. A library names itself.
library_of() {
    if [[ $1 == *.icd ]]; then
        head -n 1 "$1" 2>/dev/null
    else
        echo "$1"
    fi
}

driver_remedy() {
    if [[ $1 == *.icd ]]; then
        echo "Reinstall that driver, or set it aside (as root, if need be):"
        printf '  mv %q %q\n' "$1" "$1.off"
    else
        echo "Reinstall that driver, or take it out of the variable that names it."
    fi
}

# PoCL fails in several ways when it can't write to its cache. To be sure that
# this is the cause, try `probe run 0:0` again with a cache that is sound.
blame_pocl_cache() {
    local cache=${POCL_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/pocl}
    local output status outcome
    [[ $(library_of "$1") == *pocl* ]] || return 1
    attempt "${alone[@]}" POCL_CACHE_DIR="$scratch/pocl" "$probe" run 0:0 || return 1
    fault "$1: PoCL can't use its cache, $cache. With another it works." \
        "Make that a folder that you may write in, with room to spare, or choose another:" \
        "  export POCL_CACHE_DIR=\$(mktemp -d)"
}

# check_devices DRIVER: list and try the devices that the command in `alone` sees.
check_devices() {
    local driver=$1 listing platform index name
    if ! attempt "${alone[@]}" "$probe" list; then
        blame_pocl_cache "$driver" ||
            fault "$driver: the driver $outcome when asked for its devices." \
                "$(last_words)" "$(driver_remedy "$driver")"
        return
    fi
    listing=$output
    platform=$(sed -n 's/^platform //p' <<<"$listing" | head -n 1)

    if [[ -z $platform ]]; then
        note "$driver: the library loads, but offers no platform." \
            "Either its hardware is absent or switched off, or it is not an OpenCL driver."
    elif ! grep -q '^device ' <<<"$listing"; then
        blame_pocl_cache "$driver" || note "$driver: $platform has no device here, which does no harm."
    fi

    while read -r _ index name; do
        if attempt "${alone[@]}" "$probe" run "$index"; then
            ok "$driver: $name built and ran a kernel."
            working_devices=$((working_devices + 1))
        elif ! blame_pocl_cache "$driver"; then
            fault "$driver: $name $outcome on a small kernel." "$(last_words)" \
                "Choose another device with OPENCL_DEVICE." "$(driver_remedy "$driver")"
        fi
    done < <(grep '^device ' <<<"$listing")
}

check_driver() {
    local driver=$1 library
    library=$(library_of "$driver")
    if [[ -z $library ]]; then
        fault "$driver is empty, or can't be read." "$(driver_remedy "$driver")"
    elif [[ $library == /* && ! -e $library ]]; then
        fault "$driver: the library $library is missing." "$(driver_remedy "$driver")"
    elif [[ ! -x $probe ]]; then
        note "$driver names $library. It takes a compiler to try it."
    elif ! attempt "$probe" load "$library"; then
        fault "$driver: loading $library $outcome." "$(last_words)" "$(driver_remedy "$driver")"
    else
        # A vendors folder that holds this driver and no other.
        mkdir -p "$scratch/vendors"
        echo "$library" >"$scratch/vendors/only.icd"
        alone=(env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$scratch/vendors/")
        check_devices "$driver"
    fi
}

no_device_remedy() {
    local names
    names=$(redirecting_variables | paste -s -d ' ' -)
    [[ -z $names ]] || echo "Try without the variables: unset $names"
    if has_icd pocl; then
        echo "PoCL, which runs on any CPU, is installed. Mend what hides or breaks it."
    else
        echo "PoCL is a driver for any CPU. $(install_advice driver)"
    fi
}

# A lesson loads every driver at once, so one that is broken can stop the rest.
check_together() {
    heading "Devices, as the lessons see them"
    if ! attempt "$probe" list; then
        fault "With every driver loaded, listing the devices $outcome." "$(last_words)" \
            "One bad driver stops every OpenCL program. Mend it, or set it aside."
        return 1
    elif ((working_devices == 0)) || ! grep -q '^device ' <<<"$output"; then
        fault "No device works." "$(no_device_remedy)"
        return 1
    fi
    awk '$1 == "platform" { platform = substr($0, 10) }
         $1 == "device" { printf "  %-6s %s (%s)\n", $2, substr($0, length($2) + 9), platform }' <<<"$output"
}

# Succeed if the lessons can reach a device that works.
check_drivers() {
    local drivers driver
    heading "Drivers"
    if [[ -x $probe ]] && ! attempt "$probe" load; then
        fault "The OpenCL loader does not load." "$(last_words)" "$(install_advice opencl)"
        return 1
    fi

    drivers=$(list_drivers)
    if [[ -n $drivers ]]; then
        while IFS= read -r driver; do
            check_driver "$driver"
        done <<<"$drivers"
    elif [[ $(uname -s) == Linux ]]; then
        fault "There is no .icd file in ${OCL_ICD_VENDORS:-${OPENCL_VENDOR_PATH:-/etc/OpenCL/vendors}}, so no driver." \
            "$(no_device_remedy)"
        return 1
    elif [[ -x $probe ]]; then
        alone=(env) # macOS and Windows have no .icd files to tell drivers apart
        check_devices "OpenCL"
    fi

    [[ -x $probe ]] && check_together
}
