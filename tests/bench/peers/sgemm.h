/* The peers of sgemm. */
#ifndef WORKBOOK_PEERS_SGEMM_H
#define WORKBOOK_PEERS_SGEMM_H

#include "../support/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

struct product_problem {
    size_t m, n, k;
    const float *a, *b;
    float *c; /* room on the host for whichever result is being checked */
};

/* Whether problem->c is A x B, to float's full precision. */
bool product_is_right(const struct product_problem *problem);

/* The problem on the bench's device, for the contenders that use OpenCL. */
struct product_buffers {
    const struct product_problem *problem;
    cl_command_queue queue;
    cl_mem a, b, c;
};

/* A contender's `reset` and `is_right`, for a job that starts with those. */
void poison_product(void *buffers);
bool check_product(void *buffers);

struct contender sgemm_clblast(struct product_buffers *buffers);
struct contender sgemm_cublas(const struct product_problem *problem);
struct contender sgemm_openblas(struct product_problem *problem);

#ifdef __cplusplus
}
#endif

#endif
