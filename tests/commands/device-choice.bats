#!/usr/bin/env bats
# OPENCL_DEVICE with two real platforms.

load ../support/helpers

setup() {
    use_drivers pocl oclgrind
    lesson=$ROOT/lessons/01-hello/lesson
}

@test "passes over a simulator unless it is asked for" {
    run "$lesson"
    expect_status 0
    refuse_output Oclgrind
    OPENCL_DEVICE=oclGRIND run "$lesson"
    expect_status 0
    expect_output "Device: Oclgrind"
}

@test "takes a simulator when there is nothing else" {
    use_drivers oclgrind
    run "$lesson"
    expect_status 0
    expect_output "Device: Oclgrind"
}

@test "takes the indexes that its own list shows" {
    OPENCL_DEVICE=9:9 run "$lesson"
    expect_status 1
    index=$(awk '$2 == "simulator" { print $1 }' <<<"$output")
    OPENCL_DEVICE=$index run "$lesson"
    expect_output "Device: Oclgrind"
}

@test "gpu is an error on a machine with only a CPU" {
    use_drivers pocl
    OPENCL_DEVICE=gpu run "$lesson"
    expect_status 1
    expect_output "0:0  CPU"
}

@test "a driver with no device is explained" {
    use_drivers pocl
    POCL_DEVICES=none run "$lesson"
    expect_status 1
    expect_output CL_DEVICE_NOT_FOUND "No driver offers a device" "make doctor"
}
