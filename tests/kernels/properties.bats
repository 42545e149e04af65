#!/usr/bin/env bats
# The test programs that need few builds. properties.slow.bats runs them all.
load ../support/helpers
load support/programs

@test "the kernels match the host on PoCL, and wrong calls are refused" {
    use_drivers pocl
    each_program 'refusals sources threads' {} --small
}

@test "Oclgrind finds no race, overrun or misused call" {
    needs oclgrind
    each_program 'histogram host_memory select' under_oclgrind {} --small
}

@test "the code for NVIDIA compiles" {
    needs clang
    for name in scan sort select reduce histogram runs; do
        for texts in "" "-D OPERATION -D PREDICATE -D ONES"; do
            [[ $name != runs ]] || texts+=" -D KEY=uint -D EACH=8"
            # shellcheck disable=SC2086 # several options, or none
            clang -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -Werror -fsyntax-only $texts \
                -D NVIDIA -D GROUP=256 -D VALUE=ulong -D WIDER=ulong -D ELEMENT=uint "$ROOT/kernels/$name/$name.cl"
        done
    done
}

@test "the code for NVIDIA's tensor cores compiles" {
    needs clang
    for route in "" -DWGMMA; do
        clang -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -Werror -fsyntax-only $route \
            -D GROUP=256 -D TILE_M=128 -D TILE_N=256 -D DEPTH=64 -D LAYERS=1 -D STAGES=4 \
            -D WARP_M=64 -D WARP_N=64 -D TURNED_A=0 -D TURNED_B=1 "$ROOT/kernels/hgemm/hgemm.cl"
    done
    clang -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -Werror -fsyntax-only \
        -D GROUP=128 -D DEPTH=64 -D BLOCKS=2 -D KEYS=64 -D CAUSAL=1 -D PARKED=1 "$ROOT/kernels/attention/attention.cl"
}
