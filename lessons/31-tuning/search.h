/* Look for a faster tiling by changing one of its five sizes at a time. */
#ifndef SEARCH_H
#define SEARCH_H

#include "sgemm/sgemm.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MOVES = 10, MOST_TRIES = 200 };

/* A tiling's speed, or 0 if it does not fit. */
typedef double measure_function(void *job, struct sgemm_tiling tiling);

/* An even move doubles one of the sizes, and the next move halves it. */
static struct sgemm_tiling neighbour(struct sgemm_tiling t, int move)
{
    size_t *sizes[] = {&t.item_m, &t.item_n, &t.tile_m, &t.tile_n, &t.tile_k};
    size_t *size = sizes[move / 2];
    *size = move % 2 ? *size / 2 : *size * 2;
    return t;
}

static bool is_among(struct sgemm_tiling t, const struct sgemm_tiling *tried,
                     int count)
{
    for (int i = 0; i < count; i++)
        if (memcmp(&t, &tried[i], sizeof t) == 0)
            return true;
    return false;
}

/* Keep any move that gains more than noise would. Stop when no move from the
 * best tiling does, or when the tries run out. */
static struct sgemm_tiling search(struct sgemm_tiling best, int tries,
                                  measure_function *measure, void *job)
{
    struct sgemm_tiling tried[MOST_TRIES], t = best;
    double best_rate = 0;
    int count = 0, failed_moves = 0;
    puts("    try  TILE_M TILE_N TILE_K ITEM_M ITEM_N   GFLOP/s");
    for (int move = 0; count < tries && failed_moves < MOVES; move++) {
        failed_moves++;
        if (!is_among(t, tried, count)) {
            tried[count++] = t;
            printf("%3d/%-3d %7zu%7zu%7zu%7zu%7zu ", count, tries, t.tile_m,
                   t.tile_n, t.tile_k, t.item_m, t.item_n);
            fflush(stdout); /* the build may take seconds */
            double rate = measure(job, t);
            bool better = rate > 1.02 * best_rate;
            if (rate == 0)
                puts("  does not fit");
            else
                printf("%9.1f%s\n", rate, better ? "  best so far" : "");
            if (better) {
                best = t;
                best_rate = rate;
                failed_moves = 0;
            }
        }
        t = neighbour(best, move % MOVES);
    }
    printf("Best of %d: {%zu, %zu, %zu, %zu, %zu}\n\n", count, best.tile_m,
           best.tile_n, best.tile_k, best.item_m, best.item_n);
    return best;
}

#endif
