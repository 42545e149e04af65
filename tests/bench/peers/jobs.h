/* The peers of jobs. */
#ifndef WORKBOOK_PEERS_JOBS_H
#define WORKBOOK_PEERS_JOBS_H

#include "../support/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

enum job_kind {
    REDUCE_WITH,
    SCAN_WITH,
    SELECT_IF,
    REDUCE_BY_KEY,
    HISTOGRAM,
    HISTOGRAM_OF_BYTES,
    HISTOGRAM_OF_SHORTS
};

/* Every job takes `values`, floats from 0 to 1, or their bits; the narrow
 * histograms take the start of `keys`. A job writes words to `out`, and may
 * write as many keys and a count. */
struct job_problem {
    enum job_kind kind;
    size_t count;
    const uint32_t *values, *keys;
    size_t parameter; /* the mean length of a run, or the number of bins */
    size_t room;      /* the words of each output */
    uint32_t *out, *out_keys; /* what is expected */
    uint64_t written;
    uint32_t *got, *got_keys; /* room to read a result into */
};

/* Judge `got` and `got_keys`, and the count that a job wrote. */
bool job_is_right(const struct job_problem *problem, uint64_t written);

struct contender jobs_cub(const struct job_problem *problem);

#ifdef __cplusplus
}
#endif

#endif
