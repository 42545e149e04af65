#!/usr/bin/env bats

load ../support/helpers
load ../profiles/profiles

setup() {
    needs png
    copy_lesson 40-attention
    rm -f attention.png
}

@test "states its errors, of which only the halves' is large, and draws" {
    run ./lesson 2 131
    expect_status 0
    expect_output "The largest error in 262 rows"
    [[ $output =~ stored\ ([^,]+),\ online\ ([^,]+),\ fused\ ([^,]+),\ in\ halves\ ([0-9.e-]+) ]]
    awk 'BEGIN {
        for (i = 1; i <= 3; i++)
            if (!(ARGV[i] + 0 > 0 && ARGV[i] + 0 < 1e-5)) exit 1
        exit !(ARGV[4] + 0 > 1e-4 && ARGV[4] + 0 < 3e-3)
    }' "${BASH_REMATCH[@]:1}"
    [[ $(head -c 4 attention.png) == *PNG ]]
}

@test "is right for one token, either side of a tile, and any depth" {
    for arguments in "1 1" "3 31" "1 32" "2 33" "1 64" "5 65" "1 500 1" "900 30 2" "2 67 50" "1 67 128"; do
        # shellcheck disable=SC2086 # each is a list of words
        run ./lesson $arguments
        expect_status 0
    done
}

@test "is right with a GPU's tiles, whole and cut down to 32 KiB" {
    use_profiles
    as small-kernels ./lesson 2 131 64
    expect_status 0
    as odd-limits ./lesson 2 131 128
    expect_status 0
}

@test "refuses sizes that are not sizes" {
    for arguments in 0 many 4097 "1 -1" "1 65537" "1 8 0" "1 8 129"; do
        # shellcheck disable=SC2086 # each is a list of words
        run ./lesson $arguments
        expect_status 2
    done
}

@test "refuses scores that would not fit, before it makes any input" {
    run ./lesson 4096 65536
    expect_status 1
    expect_output "Too large"
    refuse_output "tokens of depth"
}

@test "has scores that overflow a softmax which subtracts nothing" {
    edit attention.cl "top = combine(shared, top, true)" "top = 0"
    run ./lesson 1 40
    expect_status 1
    expect_output "no average" "stored scores          gave a wrong result"
    refuse_output "online softmax         gave"
    [[ ! -e attention.png ]]
}

@test "fails only beyond one tile when the sums do not fade" {
    edit attention.cl "sums[i / 4][i % 4] *= fade" "sums[i / 4][i % 4] *= 1"
    run ./lesson 1 32
    expect_status 0
    run ./lesson 1 40
    expect_status 1
    expect_output "fused                  gave a wrong result"
}

@test "fails when keys past the end get a weight" {
    edit attention.cl "me + j * TEAM >= tokens" "me + j * TEAM > tokens"
    run ./lesson 1 333
    expect_status 1
    expect_output "fused                  gave a wrong result"
}

@test "fails only in halves when they are rounded towards zero" {
    edit attention.cl "vstore_half(" "vstore_half_rtz("
    run ./lesson 1 40
    expect_status 1
    expect_output "fused, in halves       gave a wrong result"
    refuse_output "fused                  gave"
}

@test "refuses to start if it could not write its picture" {
    mkdir attention.png
    run ./lesson 1 8
    expect_status 1
    expect_output "Can't write attention.png"
    refuse_output rung
}
