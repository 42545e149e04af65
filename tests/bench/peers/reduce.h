/* The peers of reduce. */
#ifndef WORKBOOK_PEERS_REDUCE_H
#define WORKBOOK_PEERS_REDUCE_H

#include "../support/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

struct sum_problem {
    const float *values;
    size_t count;
    double expected;
};

bool sum_is_right(const struct sum_problem *problem, float sum);

struct contender reduce_cub(const struct sum_problem *problem);
struct contender reduce_openmp(const struct sum_problem *problem);

#ifdef __cplusplus
}
#endif

#endif
