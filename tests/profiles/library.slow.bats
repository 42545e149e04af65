#!/usr/bin/env bats
# The kernel library on every profile, and the default sizes on small memories.

load ../support/helpers
load profiles

setup() {
    use_profiles
    cd "$BATS_TEST_TMPDIR" || return
}

@test "every library kernel is right on every device that can run one" {
    for source in $(cd "$ROOT/tests/kernels" && echo *.c); do
        program=$ROOT/build/kernel-tests/${source%.c}
        for profile in $(usable_profiles); do
            sample library/profiles "$source:$profile" >/dev/null || continue
            as "$profile" "$program" --small
            expect_status 0
        done
        refused_as_unusable "$program" --small
    done
}

# The other ladders would keep a CPU busy for minutes at a GPU's size.
@test "a GPU's default sizes fit in 1 GiB" {
    for lesson in $(sample library/memory 25-measuring 26-transpose 27-reduction 28-scan); do
        as small-memory "$ROOT/lessons/$lesson/lesson"
        expect_status 0
    done
}
