/* Choose how the tensor cores share out a product. A C with few tiles would
 * leave most compute units idle. So there are smaller tiles, and k can be split
 * into parts, whose sums a second launch adds up. */
#include "route.h"

#include <math.h>

/* All but the last take up to 200 KiB of local memory, which an H100 grants
 * although it reports 48. The last figure is the time in which one compute unit
 * of an H100 takes one tile a step along k, in microseconds. */
static const struct owb_half_tiling
    large_wgmma = {128, 256, 16, 256, 64, 1, 4, true, 0.68},
    medium_wgmma = {64, 256, 16, 256, 64, 1, 5, true, 0.35},
    small_wgmma = {64, 128, 16, 128, 64, 1, 8, true, 0.25},
    large = {128, 256, 64, 64, 64, 1, 4, false, 1.01},
    tall = {192, 128, 48, 64, 64, 1, 4, false, 0.79},
    medium = {128, 128, 64, 64, 64, 2, 3, false, 1.06},
    oblong = {64, 128, 32, 64, 64, 2, 4, false, 0.66},
    small = {64, 64, 32, 32, 64, 2, 4, false, 0.44},
    flat = {16, 64, 16, 16, 64, 1, 6, false, 0.16},
    narrow = {64, 16, 16, 16, 64, 1, 6, false, 0.16},
    modest = {128, 128, 64, 64, 32, 1, 2, false, 0.40};

const struct owb_way owb_ways[] = {
    {OWB_ROUTE_WGMMA,
     9,
     9,
     {&large_wgmma, &medium_wgmma, &small_wgmma, &oblong, &small, &flat,
      &narrow}},
    {OWB_ROUTE_MMA,
     9,
     9,
     {&large, &tall, &medium, &oblong, &small, &flat, &narrow}},
    {OWB_ROUTE_MMA, 8, CL_UINT_MAX, {&modest}},
    {.route = OWB_ROUTE_PORTABLE}};

/* The TMA is slow to copy rows that start in the middle of a 32-byte sector. */
static double to_copy_a_row(struct owb_chunks x)
{
    return (x.offset | x.ld) % 2 == 0 ? 1e-3 : 2.5e-3;
}

static double step_time(const struct owb_tiles *t)
{
    const struct owb_half_tiling *s = t->tiling;
    double copies = (double)s->tile_m * to_copy_a_row(t->a) +
                    (double)s->tile_n * to_copy_a_row(t->b);
    return s->wgmma && copies > s->step_time ? copies : s->step_time;
}

/* In microseconds, on an H100. */
static double estimate(const struct owb *owb, const struct owb_tiles *t)
{
    const double to_start_a_tile = 1.5, to_store_a_cell = 1.25e-4;
    const double to_launch = 2.5, to_add_a_sum = 3.3e-6;
    const struct owb_half_tiling *s = t->tiling;
    size_t parts = pieces_of(t->k, t->part_depth);
    size_t tiles = pieces_of(t->m, s->tile_m) * pieces_of(t->n, s->tile_n);
    size_t waves = pieces_of(tiles * parts, owb->compute_units);
    size_t steps = pieces_of(t->part_depth, s->depth * s->layers);
    double time =
        (double)waves * (to_start_a_tile + (double)steps * step_time(t) +
                         (double)(s->tile_m * s->tile_n) * to_store_a_cell);
    if (parts == 1)
        return time;
    double sums = (double)parts * t->m * t->n;
    return time + to_launch + sums * to_add_a_sum;
}

void owb_plan_tiles(const struct owb *owb, struct owb_tiles *t)
{
    double least = INFINITY;
    struct owb_tiles plan = *t;
    for (int i = 0; owb->way->tilings[i]; i++) {
        const struct owb_half_tiling *s = plan.tiling = owb->way->tilings[i];
        size_t tiles = pieces_of(t->m, s->tile_m) * pieces_of(t->n, s->tile_n);
        size_t step = s->depth * s->layers, steps = pieces_of(t->k, step);
        /* No split, and then as many parts as fit in one wave, or in two. */
        for (size_t waves = 0; waves <= 2; waves++) {
            size_t parts = waves * owb->compute_units / tiles;
            plan.part_depth =
                (cl_uint)(step * pieces_of(steps, parts ? parts : 1));
            double time = estimate(owb, &plan);
            if (time < least) {
                least = time;
                *t = plan;
            }
        }
    }
}
