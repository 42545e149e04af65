/* The product by OpenBLAS, on every core. */
#include "sgemm.h"

#include <cblas.h>

static void reset(void *data)
{
    struct product_problem *p = data;
    poison(p->c, p->m * p->n * sizeof *p->c);
}

static void run(void *data)
{
    struct product_problem *p = data;
    int m = (int)p->m, n = (int)p->n, k = (int)p->k;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, p->a, k,
                p->b, n, 0, p->c, n);
}

static bool is_right(void *data)
{
    return product_is_right(data);
}

struct contender sgemm_openblas(struct product_problem *problem)
{
    return (struct contender){.name = "OpenBLAS",
                              .job = problem,
                              .reset = reset,
                              .enqueue = run,
                              .is_right = is_right};
}
