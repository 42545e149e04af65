/* The peer of sort. */
#ifndef WORKBOOK_PEERS_SORT_H
#define WORKBOOK_PEERS_SORT_H

#include "../support/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

struct sort_problem {
    const uint32_t *keys, *expected;
    uint32_t *got; /* room to read a result into */
    size_t count;
};

struct contender sort_cub(const struct sort_problem *problem);

#ifdef __cplusplus
}
#endif

#endif
