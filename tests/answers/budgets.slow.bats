# Budgets pass honest answers of other shapes, and turn down those that dodge.
#
# NN-name.txt starts with what its answers share. Each answer follows a line
# "== NAME", and one that must be turned down has a line "says: PHRASE".
load ../support/helpers

judge_answers() {
    local list=$BATS_TEST_DIRNAME/$1.txt answer=$BATS_TEST_TMPDIR/answer.cl name names phrase
    skip_unless_sampled answers "$1"
    needs oclgrind oclgrind-dev
    mapfile -t names < <(grep '^== ' "$list")
    ((${#names[@]} >= 2))
    for name in "${names[@]}"; do
        echo "$name"
        awk -v name="$name" '/^== / { other = $0 != name; next } !other' "$list" >"$answer.txt"
        phrase=$(sed -n 's/^says: //p' "$answer.txt")
        grep -v '^says: ' "$answer.txt" >"$answer"
        run "$ROOT/common/tools/tutor/judge.sh" "$1" "$answer"
        skip_if_lesson_skipped
        if [[ -n $phrase ]]; then
            expect_status 1
            expect_output "$phrase" "counted: " "budget: " "most at: $answer:"
        else
            expect_status 0
            expect_output "within the task's budgets"
        fi
    done
}

@test "13-ndrange" {
    judge_answers 13-ndrange
}

@test "14-work-groups" {
    judge_answers 14-work-groups
}

@test "15-local-memory" {
    judge_answers 15-local-memory
}

@test "16-atomics" {
    judge_answers 16-atomics
}

@test "19-images" {
    judge_answers 19-images
}

@test "20-debugging" {
    judge_answers 20-debugging
}

@test "26-transpose" {
    judge_answers 26-transpose
}

@test "27-reduction" {
    judge_answers 27-reduction
}

@test "28-scan" {
    judge_answers 28-scan
}

@test "29-sort" {
    judge_answers 29-sort
}

@test "30-matmul" {
    judge_answers 30-matmul
}

@test "31-tuning" {
    judge_answers 31-tuning
}

@test "32-nbody" {
    judge_answers 32-nbody
}

@test "33-occupancy" {
    judge_answers 33-occupancy
}

@test "34-stencil" {
    judge_answers 34-stencil
}

@test "35-cluster" {
    judge_answers 35-cluster
}

@test "39-network" {
    judge_answers 39-network
}

@test "40-attention" {
    judge_answers 40-attention
}

@test "41-tensor-cores" {
    judge_answers 41-tensor-cores
}
