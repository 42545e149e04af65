#!/usr/bin/env bats

load ../support/helpers

setup() {
    needs png
    copy_lesson 34-stencil
    rm -rf frames
}

@test "draws frames that differ, the last at the last step" {
    run ./lesson 83 131 19
    expect_status 0
    [[ $(echo frames/*) == "frames/plate-00004.png frames/plate-00016.png frames/plate-00019.png" ]]
    run cmp frames/plate-00004.png frames/plate-00019.png
    expect_status 1
}

@test "is right for a cell, a row, a column, whole tiles and many steps" {
    for arguments in "1 1 1" "1 200 6" "200 1 6" "3 2 6" "80 112 8" "41 57 5000"; do
        # shellcheck disable=SC2086 # each is a list of words
        run ./lesson $arguments
        expect_status 0
    done
}

@test "refuses sizes that are not sizes" {
    for arguments in 0 wide 40001 "8 -1" "8 8 0"; do
        # shellcheck disable=SC2086 # each is a list of words
        run ./lesson $arguments
        expect_status 2
    done
}

@test "says so when a file is in the way of its frames" {
    echo mine >frames
    run ./lesson 8 8 1
    expect_status 1
    expect_output "folder frames"
    [[ $(<frames) == mine ]]
}

@test "fails, and draws nothing, when heat flows 0.1% too fast" {
    edit heat.cl "here + RATE" "here + 1.001f * RATE"
    run ./lesson 83 131 1
    expect_status 1
    expect_output "a cell each            gave a wrong result"
    [[ ! -e frames ]]
}

@test "fails only with several steps a launch when the boundary warms up" {
    edit heat.cl "inside ? next : 0" next
    run ./lesson 83 131 1
    expect_status 1
    expect_output "a tile, four steps     gave a wrong result"
    refuse_output "a tile, one step       gave"
}

@test "fails only with whole rows when a row's last cell is not done again" {
    edit heat.cl "edge_cell(in, out, rows, columns, y, columns - 1);" ""
    run ./lesson 83 131 1
    expect_status 1
    expect_output "a row each             gave a wrong result"
    refuse_output "a cell each            gave"
}

@test "a CPU takes the long run with rows, and tiles give the same bits" {
    use_drivers pocl
    needs oclgrind
    for steps in 6 7; do # the last launch takes two steps, and then three
        checksum=$(./lesson 43 61 "$steps" | grep '^Checksum')
        run under_oclgrind ./lesson 43 61 "$steps"
        expect_status 0
        expect_output "$checksum"
    done

    # The ladder's launches take one step or four, so only a long run meets this.
    edit heat.cl "step <= steps; step++" "step <= steps && steps != 2; step++"
    run ./lesson 43 61 6
    expect_status 0
    run under_oclgrind ./lesson 43 61 6
    expect_status 1
}
