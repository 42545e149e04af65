/* Lesson 31's search, on made-up speeds whose best tiling is known. */
#include "unit.h"

#include "../../lessons/31-tuning/search.h"

#include <math.h>

struct log {
    struct sgemm_tiling tried[MOST_TRIES];
    int count;
};

static const struct sgemm_tiling start = {128, 128, 8, 8, 8};
static const struct sgemm_tiling peak = {64, 128, 32, 8, 16};

static double doublings(size_t a, size_t b)
{
    return fabs(log2((double)a / (double)b));
}

/* Slower for each doubling away from the peak. A large item_m does not fit. */
static double hill(void *job, struct sgemm_tiling t)
{
    struct log *log = job;
    assert_false(is_among(t, log->tried, log->count));
    log->tried[log->count++] = t;
    if (t.item_m > 8)
        return 0;
    return pow(0.8, doublings(t.tile_m, peak.tile_m) +
                        doublings(t.tile_n, peak.tile_n) +
                        doublings(t.tile_k, peak.tile_k) +
                        doublings(t.item_m, peak.item_m) +
                        doublings(t.item_n, peak.item_n));
}

/* Every tiling but the first is faster by 1%, which is within the noise. */
static double plain(void *job, struct sgemm_tiling t)
{
    (void)t;
    struct log *log = job;
    return log->count++ ? 101 : 100;
}

static void finds_the_peak_and_stops(void **state)
{
    (void)state;
    struct log log = {0};
    struct sgemm_tiling best = search(start, MOST_TRIES, hill, &log);
    assert_memory_equal(&best, &peak, sizeof best);
    assert_in_range(log.count, MOVES, 4 * MOVES);
}

static void keeps_to_its_tries(void **state)
{
    (void)state;
    struct log log = {0};
    search(start, 3, hill, &log);
    assert_int_equal(log.count, 3);
}

static void tries_every_neighbour_and_ignores_noise(void **state)
{
    (void)state;
    struct log log = {0};
    struct sgemm_tiling best = search(start, MOST_TRIES, plain, &log);
    assert_memory_equal(&best, &start, sizeof best);
    assert_int_equal(log.count, 1 + MOVES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_peak_and_stops),
        cmocka_unit_test(keeps_to_its_tries),
        cmocka_unit_test(tries_every_neighbour_and_ignores_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
