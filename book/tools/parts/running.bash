# shellcheck shell=bash
# Running a page's console blocks, for record.sh and replay.sh.

export TIME_LIMIT=${TIME_LIMIT:-60}

# Runs get an empty home folder, but share the usual cache of built kernels.
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-$SCRATCH}/.cache}/pocl/kcache}

# use_machine NAME: set DEFAULT_DEVICE and DEFAULT_DRIVER. The machine `cpu` is
# PoCL alone, and `pocl7` and `rusticl` are those drivers. Any other is the
# environment as the caller has it.
use_machine() {
    local drivers=(/etc/OpenCL/vendors/*pocl*.icd) found
    command -v timeout >/dev/null || die "Runs need the timeout command, from GNU coreutils."
    if [[ $1 == cpu ]]; then
        unset OPENCL_DEVICE OCL_ICD_FILENAMES POCL_DEVICES POCL_MAX_WORK_GROUP_SIZE
        if ((${#drivers[@]} > 0)); then
            mkdir "$SCRATCH/vendors"
            cp "${drivers[@]}" "$SCRATCH/vendors"
            export OCL_ICD_VENDORS=$SCRATCH/vendors
        fi
    elif [[ $1 == pocl7 ]]; then
        export OCL_ICD_VENDORS=$PWD/build/conda/pocl/etc/OpenCL/vendors
    elif [[ $1 == rusticl ]]; then
        export RUSTICL_ENABLE=llvmpipe OPENCL_DEVICE=rusticl
    fi
    make -s build/tools/default-device
    found=$(build/tools/default-device) || die "There is no device to run on."
    export DEFAULT_DRIVER=${found##*Driver: }
    found=${found#*Device: }
    export DEFAULT_DEVICE=${found%%$'\n'*}
}

# Build the open page's lesson here, so that no run has to.
build_lesson() {
    if [[ $PAGE == lessons/*/README.md ]]; then
        make -s -C "${PAGE%/*}"
    fi
}

# field KEY RECORD: print a value from a record's header.
field() {
    awk -v key="$1: " '$0 == "" { exit } index($0, key) == 1 { print substr($0, length(key) + 1) }' "$2"
}

# run_block LINE FINGERPRINT: run the open page's block in a fresh copy of the
# workbook, and print its record.
run_block() {
    local run=$SCRATCH/run ending=0 session command=(timeout -k 5 "$TIME_LIMIT")
    rm -rf "$run"
    mkdir -p "$run/home" && : >"$run/statuses" || return
    common/tools/copy-workbook.sh "$run/workbook" || return
    RUN=$run LINE=$1 page_awk prepare-run || return

    # A program holds its output back unless it writes to a terminal, and its
    # errors would then come first. stdbuf sends each line at once.
    if command -v stdbuf >/dev/null; then
        command+=(stdbuf -oL)
    fi
    session=$(<book/tools/parts/session.bash)
    (
        cd "$run/workbook" || exit
        unset PAGE RECORDS RECORD_FILES OWN_SOURCES KERNEL_SOURCES SCRATCH XDG_CACHE_HOME LANGUAGE
        ulimit -c 0
        # The sanitizer would otherwise refuse to be loaded after stdbuf.
        export ASAN_OPTIONS=verify_asan_link_order=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}
        HOME=$run/home NO_COLOR=1 LC_ALL=C.UTF-8 "${command[@]}" bash -c "$session" bash "$run"
    ) </dev/null >/dev/null 2>&1 || ending=$?
    case $ending in 124 | 137) ending=timeout ;; esac

    RUN=$run ENDING=$ending FINGERPRINT=$2 \
        awk -f book/tools/parts/text.awk -f book/tools/parts/transcript.awk
}
