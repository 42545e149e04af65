#!/usr/bin/env bats
# The forecast, and the findings that it prices.

load trace

# try_case KERNEL [WORD...]: a kernel of the corpus.
try_case() {
    BUDGET=5 try_kernel "kernel=$1" "${@:2}" <"$(grep -l "ARGS: kernel=$1 " "$BATS_TEST_DIRNAME"/corpus/*.cl)"
    expect_status 0
}

# demand WHAT: its sum over the last trace.
demand() {
    awk -F '\t' -v what="$1" '$(NF - 1) == what { sum += $NF } END { printf "%.0f\n", sum }' build/trace/demands.tsv
}

@test "each kind of limit is named, with advice that fits it" {
    try_case histogram global=256k
    expect_rows forecast.tsv 'kernel launches limit' 'histogram 1 atomics'
    expect_text 'many work-items update a few addresses of bins' 'few global atomics'
    try_case own_bins global=64k in=1M:random:64 n=1M
    expect_text 'the private array bins, of 256 bytes, lives in memory'
    try_case partial_dots global=256 a=256k b=256k n=256k
    expect_rows forecast.tsv limit latency
    expect_text "256 work-items can't keep a GPU busy"
    try_case saxpy global=1M local=16
    expect_rows forecast.tsv limit groups
    expect_text "fill only 16 of a warp's 32 lanes"
}

@test "a gather is faulted only where it costs time" {
    try_case gather global=1M table=256 index=random:256
    refuse_output 'scattered'
    refuse_output '>'
    try_case gather global=1M table=1M index=random:1048576
    expect_text 'neighbours read scattered addresses'
}

@test "a sample of the groups, with loops cut short, demands what the whole does" {
    local source='kernel void k(global const float *in, global float *out, int n)
    {
        local float tile[32];
        float sum = 0;
        for (int round = 0; round < n; round++) {
            tile[get_local_id(0)] = in[32 * round + get_local_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
            sum += sqrt(tile[round % 32]);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[get_global_id(0)] = sum;
    }'
    BUDGET=2 try_kernel global=3200 local=32 in=128k n=4001 <<<"$source"
    expect_text 'long loops were cut short'
    [[ $(demand root) == 400100 && $(demand barriers) == 800200 && $(demand first_sectors) == 1600400 ]]
}

@test "what an optimiser removes is not paid for" {
    try_kernel global=32 n=8 <<'CL'
kernel void k(global const float *in, global float *out, int n)
{
    float sums[4] = {0}, x = in[get_global_id(0)];
    for (int round = 0; round < n; round++)
        for (int i = 0; i < 4; i++)
            sums[i] += in[get_global_id(0)] * sqrt(x) + sqrt(2.0f);
    out[get_global_id(0)] = sums[0] + sums[3];
}
CL
    [[ $(demand root) == 1 && $(demand loaded_bytes) == 128 ]]
    [[ $(grep -c private build/trace/demands.tsv) == 0 ]]
}

@test "a constant stays one in a struct that is copied, and in a table" {
    try_kernel global=32 <<'CL'
typedef struct { int side, other; } shape;
constant int picks[2] = {1, 3};
int row_of(shape of, int i) { return i / of.side; }
kernel void k(global int *a)
{
    shape first = {8, a[get_global_id(0)] + 1}, second = {4, 2}, copy = first;
    int own[4] = {0};
    own[picks[1]] = row_of(copy, get_global_id(0)) + row_of(second, get_global_id(0));
    a[get_global_id(0)] = own[3] / copy.other;
}
CL
    [[ $(demand integer_divide) == 1 && $(grep -c private build/trace/demands.tsv) == 0 ]]
}

@test "a private array's first values are not read from memory" {
    try_kernel global=32 <<'CL'
kernel void k(global float *a)
{
    float weights[7] = {1, 2, 3, 4, 5, 6, 7}, sum = 0;
    for (int i = 0; i < 7; i++)
        sum = sum * a[get_global_id(0)] + weights[i];
    a[get_global_id(0)] = sum;
}
CL
    [[ $(demand loaded_bytes) == 128 ]]
}

@test "a second trace shows what changed, and only then" {
    local source='kernel void k(global float *a, int stride) { a[get_global_id(0) * stride] = 1; }'
    try_kernel global=8k a=256k stride=32 <<<"$source"
    before=$(awk -F '\t' 'NR == 2 { printf "%.2f", $3 }' build/trace/forecast.tsv)
    try_kernel global=8k a=256k stride=32 <<<"$source"
    refuse_output 'last trace'
    try_kernel global=8k a=256k stride=1 <<<"$source"
    expect_text 'limit last trace' "launch $before"
}

@test "a kernel that the simulator can't run has no forecast, and says why" {
    try_kernel <<<'kernel void k(global int *a) { __asm__ volatile(""); a[get_global_id(0)] = 1; }'
    expect_rows forecast.tsv 'kernel launches limit doubt' 'k 1 unknown its source has inline assembly'
    refuse_output 'Forecast:'
}

# The cases under 10 microseconds are the ones that a CPU runs quickly.
@test "the recorded forecasts are the model's, and meet its target" {
    local records=$ROOT/book/forecasts kernel args recorded tried=0
    while IFS=$'\t' read -r kernel args _ recorded; do
        # shellcheck disable=SC2086 # a list of words
        try_case "$kernel" $args
        awk -F '\t' -v recorded="$recorded" 'NR == 2 { exit !($3 > 0.97 * recorded && $3 < 1.03 * recorded) }' \
            build/trace/forecast.tsv
        tried=$((tried + 1))
    done < <(awk -F '\t' 'NR > 1 && $4 < 10' "$records/corpus.tsv")
    ((tried >= 3))

    paste "$records/measured.tsv" "$records/corpus.tsv" | awk -F '\t' '
        $3 == 1 { error = $4 > $8 ? $4 / $8 : $8 / $4; all++; near += error <= 1.5; far += error > 3 }
        END { exit !(all >= 20 && near >= all * 3 / 4 && far <= all / 30) }'
}
