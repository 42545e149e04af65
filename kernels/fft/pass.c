/* Split a pass into steps, and choose the build options of fft.cl for it. */
#include "plan.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* A step's radix is at most NARROW, except in a GPU's large butterflies. */
enum { MOST_STEPS = 5, NARROW = 16, WIDE = 32 };

/* LINE points fill 64 bytes. Most GPUs take no more than GROUP work-items. An
 * H100 takes a larger group and more local memory than it reports. */
enum { LINE = 8, GROUP = 256, ROOMY_GROUP = 1024, ROOMY_BYTES = 224 << 10 };

/* A team holds its points in registers. That limits a member's share, on
 * average and at most. The longest row fills four fifths of an H100 compute
 * unit's. */
enum { MEAN_EACH = 48, MOST_EACH = 56, LONGEST_ROW = 26400 };

/* A CPU's tile has at most CPU_RADIX vectors. Its group fills it again until it
 * has done about CPU_POINTS, so that starting the group costs little. */
enum { CPU_RADIX = 4096, CPU_POINTS = 16384 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* The steps along a row, and then those down a plane's columns. Ones follow. */
struct steps {
    size_t radices[OWB_MOST_FACTORS];
    int count;
};

static struct steps choose_steps(const struct fft_pass *pass, size_t widest)
{
    struct steps steps;
    steps.count = owb_split(pass->columns, widest, steps.radices);
    if (pass->radix > pass->columns)
        steps.count += owb_split(pass->radix / pass->columns, widest,
                                 steps.radices + steps.count);
    for (int i = steps.count; i < MOST_STEPS; i++)
        steps.radices[i] = 1;
    return steps;
}

/* `recipe` comes with the options of its own shape. */
static cl_int build(struct owb *owb, struct owb_recipe recipe,
                    const struct steps *steps, struct fft_pass *pass)
{
    if (steps->count > MOST_STEPS)
        return OWB_UNFIT;
    recipe.name = "fft";
    recipe.kernels[0] = "pass";
    recipe.exact = true;
    const size_t *radices = steps->radices;
    size_t length = strlen(recipe.options);
    snprintf(recipe.options + length, sizeof recipe.options - length,
             " -D STEP_1=%zu -D STEP_2=%zu -D STEP_3=%zu -D STEP_4=%zu "
             "-D STEP_5=%zu -D COLUMNS=%zu -D IN_ROWS=%d -D OUT_ROWS=%d%s",
             radices[0], radices[1], radices[2], radices[3], radices[4],
             pass->columns, pass->in_gap == 1, pass->out_gap == 1,
             owb->nvidia ? " -D NVIDIA" : "");
    return owb_program(owb, &recipe, &pass->program);
}

static cl_int build_for_cpu(struct owb *owb, size_t lanes,
                            struct fft_pass *pass)
{
    if (pass->radix > CPU_RADIX)
        return OWB_UNFIT;
    size_t rounds = pieces_of(CPU_POINTS, lanes * pass->radix);
    pass->butterflies = rounds * lanes;
    struct owb_recipe recipe = {
        .group = 1, .local_bytes = pass->radix * lanes * sizeof(cl_float2)};
    snprintf(recipe.options, sizeof recipe.options,
             "-D LANES=%zu -D ROUNDS=%zu", lanes, rounds);
    struct steps steps = choose_steps(pass, NARROW);
    return build(owb, recipe, &steps, pass);
}

/* The work-items that share a butterfly on a GPU. */
struct team {
    struct steps steps;
    size_t size;
    size_t each, work; /* a member's points: the most, and in all the steps */
};

/* The least team in which no member holds more than `each` points, or more than
 * one handful if that is larger. */
static struct team least_team(size_t radix, struct steps steps, size_t each)
{
    struct team team = {.steps = steps, .size = 1};
    for (int i = 0; i < steps.count; i++) {
        size_t step = steps.radices[i];
        size_t size = pieces_of(radix / step, each > step ? each / step : 1);
        team.size = size > team.size ? size : team.size;
    }
    for (int i = 0; i < steps.count; i++) {
        size_t step = steps.radices[i];
        size_t held = pieces_of(radix / step, team.size) * step;
        team.each = held > team.each ? held : team.each;
        team.work += held;
    }
    return team;
}

/* For a large butterfly, try wider steps and more points for each member too.
 * Idle members cost as much as busy ones, in rounds of 128 work-items, and the
 * registers that points take leave less room for other groups. The square root
 * fits timings on an H100. The size is 0 if no team is small enough. */
static struct team cheapest_team(const struct fft_pass *pass, size_t lanes,
                                 size_t items)
{
    struct team best = {0};
    double least = INFINITY;
    for (size_t widest = NARROW; widest <= WIDE; widest *= 2) {
        struct steps steps = choose_steps(pass, widest);
        for (size_t each = NARROW; each <= MOST_EACH; each++) {
            struct team team = least_team(pass->radix, steps, each);
            size_t work = team.work * pieces_of(team.size * lanes, 128);
            double cost = (double)work * sqrt((double)team.each);
            if (cost < least && team.size * lanes <= items &&
                steps.count <= MOST_STEPS) {
                least = cost;
                best = team;
            }
        }
    }
    return best;
}

/* For a group of up to `items`, with up to `bytes` of local memory. */
static cl_int build_for_gpu(struct owb *owb, size_t items, size_t bytes,
                            struct fft_pass *pass)
{
    /* Unless a butterfly is a whole row, a group should take a line of them, or
     * most of each line would be wasted. NVIDIA's memory comes in halves. */
    bool rows = pass->in_gap == 1 && pass->out_gap == 1;
    size_t radix = pass->radix, usual = smaller(items, GROUP);
    size_t lanes = rows ? 1 : smaller(items, owb->nvidia ? LINE / 2 : LINE);
    if (radix * lanes > (rows ? MEAN_EACH : NARROW) * items ||
        radix > LONGEST_ROW)
        return OWB_UNFIT;

    struct team team = least_team(radix, choose_steps(pass, NARROW), NARROW);
    if (team.size * lanes > (rows ? usual : items))
        team = cheapest_team(pass, lanes, items);
    if (team.size == 0)
        return OWB_UNFIT;
    while (2 * lanes * team.size <= (!rows && lanes < LINE ? items : usual))
        lanes *= 2;
    pass->butterflies = lanes;

    bool short_rows = rows && team.size < LINE && radix > 2;
    size_t tile = team.steps.count > 1 || short_rows
                      ? lanes * (radix + radix / 16) * sizeof(cl_float2)
                      : 0;
    bool long_rows = lanes == 1 && !short_rows && tile > bytes;
    if (tile / (long_rows ? 2 : 1) > bytes)
        return OWB_UNFIT;
    struct owb_recipe recipe = {.group = lanes * team.size,
                                .past_limits = bytes > owb->local_bytes};
    snprintf(recipe.options, sizeof recipe.options,
             "-D LANES=%zu -D TEAM=%zu -D EACH=%zu -D SHORT_ROWS=%d "
             "-D LONG_ROWS=%d",
             lanes, team.size, team.each, short_rows, long_rows);
    return build(owb, recipe, &team.steps, pass);
}

cl_int owb_build_pass(struct owb *owb, struct fft_pass *pass)
{
    cl_int status = OWB_UNFIT;
    /* llvmpipe takes far too long over the CPU's shape. */
    if (!owb->gpu && !owb->llvmpipe) {
        /* Two lines at a time pay only where the points are far apart. */
        if (owb->vector_width == 2 * LINE && pass->in_gap > 1)
            status = build_for_cpu(owb, owb->vector_width, pass);
        return status == OWB_UNFIT ? build_for_cpu(owb, LINE, pass) : status;
    }
    size_t bytes = owb->capability == 9 ? ROOMY_BYTES : owb->local_bytes;
    for (size_t items = bytes >= ROOMY_BYTES ? ROOMY_GROUP : GROUP;
         items > 0 && status == OWB_UNFIT; items /= 2)
        status = build_for_gpu(owb, items, bytes, pass);
    return status;
}
