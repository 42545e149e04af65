/* The product by cuBLAS, NVIDIA's BLAS, in true float arithmetic. */
#include "cublas.h"
#include "sgemm.h"

namespace
{
using job = cublas_job<product_problem>;

/* cuBLAS stores matrices column by column, so it sees ours transposed. The
 * transpose of A x B is the product of the transposes, B's first. */
void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    int m = (int)j->problem->m, n = (int)j->problem->n, k = (int)j->problem->k;
    const float one = 1, zero = 0;
    check_cublas("cublasSgemm",
                 cublasSgemm(j->handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                             (const float *)j->b, n, (const float *)j->a, k,
                             &zero, (float *)j->c, n));
}

bool is_right(void *data)
{
    return product_is_right(job::fetch(data));
}
} // namespace

contender sgemm_cublas(const product_problem *p)
{
    job *j = new job(p);
    /* This mode keeps every bit of a float. TF32 rounds the inputs to 11. */
    check_cublas("cublasSetMathMode",
                 cublasSetMathMode(j->handle, CUBLAS_DEFAULT_MATH));
    return {"cuBLAS", j,         job::reset,  enqueue,
            is_right, cuda_wait, job::release};
}
