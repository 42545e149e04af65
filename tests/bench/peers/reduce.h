/* The peers of reduce. */
#ifndef WORKBOOK_PEERS_REDUCE_H
#define WORKBOOK_PEERS_REDUCE_H

#include "../support/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

struct reduction {
    const float *values;
    size_t count;
    bool locate; /* find the maximum and its first position, and not the sum */
    double expected;
    uint64_t position;
};

bool result_is_right(const struct reduction *problem, float value,
                     uint64_t position);

struct contender reduce_cub(const struct reduction *problem);
struct contender locate_torch(const struct reduction *problem);
struct contender reduce_openmp(const struct reduction *problem);

#ifdef __cplusplus
}
#endif

#endif
