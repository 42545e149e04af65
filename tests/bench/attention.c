/* The fused rung of lesson 40 in floats, built, launched and checked by the
 * lesson's own code. A size is HEADSxTOKENS, and the depth is 64. Only the two
 * products count as work, and the yardstick is the device's arithmetic peak. */
static inline int lesson_main(int argc, char **argv); /* never called */
#define main lesson_main
/* NOLINTNEXTLINE(bugprone-suspicious-include): its functions are static. */
#include "../../lessons/40-attention/main.c"
#undef main

#include "support/bench.h"

enum { DEPTH = 64 };

static void race_size(const struct bench *bench)
{
    /* The work grows with the square, so time runs out long before memory. */
    size_t heads = bench->size.sides[0], tokens = bench->size.sides[1];
    double scores = (double)heads * (double)tokens * (double)tokens;
    int most = bench->gpu ? 35 : 27;
    if (heads > 4096 || scores > ldexp(1, most))
        die_usage("On this device attention takes HEADSxTOKENS with up to 4096 "
                  "heads and 2^%d scores, not %s.",
                  most, bench->size.text);
    double size = (double)heads * (double)tokens * DEPTH * sizeof(cl_float);
    if (!has_room(bench, size, 4 * size))
        return;

    queue = bench->queue;
    p = make_problem(heads, tokens, DEPTH);
    build(bench->context, bench->device, 64);
    for (int b = Q; b <= OUT; b++)
        buffers[b] =
            bench_buffer(bench, b < OUT ? p.inputs[b] : NULL, size_of(b));

    rung = FUSED;
    struct race race = {.kernel = "attention",
                        .unit = "GFLOP/s",
                        .work = operations(&p) / 1e9,
                        .ours = {.reset = poison_output,
                                 .enqueue = run_fused,
                                 .is_right = is_right}};
    add_peer(&race, arithmetic_peak(bench));
    run_race(bench, &race);

    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(kernels[k]));
    for (int b = Q; b <= OUT; b++)
        CL_CHECK(clReleaseMemObject(buffers[b]));
    free_problem(&p);
}

int main(int argc, char **argv)
{
    struct benchmark attention = {.name = "attention",
                                  .sides = 2,
                                  .gpu_sizes = "128x2048",
                                  .cpu_sizes = "4x2048",
                                  .small_sizes = "2x70",
                                  .race = race_size};
    return run_bench(argc, argv, &attention);
}
