/* The product by CLBlast, a BLAS in OpenCL, with the tuning that it ships. */
#include "sgemm.h"

#include <clblast_c.h>

static void enqueue(void *data)
{
    struct product_buffers *on = data;
    const struct product_problem *p = on->problem;
    CLBlastStatusCode status =
        CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo,
                     CLBlastTransposeNo, p->m, p->n, p->k, 1, on->a, 0, p->k,
                     on->b, 0, p->n, 0, on->c, 0, p->n, &on->queue, NULL);
    if (status != CLBlastSuccess)
        die("CLBlastSgemm failed with status %d.", status);
}

struct contender sgemm_clblast(struct product_buffers *buffers)
{
    return (struct contender){.name = "CLBlast",
                              .job = buffers,
                              .reset = poison_product,
                              .enqueue = enqueue,
                              .is_right = check_product};
}
