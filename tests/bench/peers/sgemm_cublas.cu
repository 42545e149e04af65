/* The product by cuBLAS, NVIDIA's BLAS, in true float arithmetic. */
#include "cuda.h"
#include "sgemm.h"

#include <cublas_v2.h>

namespace
{
struct job {
    const product_problem *problem;
    float *a, *b, *c;
    size_t c_size;
    cublasHandle_t handle;
};

void check_cublas(const char *call, cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        die("%s failed with status %d.", call, (int)status);
}

void reset(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaMemset(j->c, 0xFF, j->c_size));
}

/* cuBLAS stores matrices column by column, so it sees ours transposed. The
 * transpose of A x B is the product of the transposes, B's first. */
void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    int m = (int)j->problem->m, n = (int)j->problem->n, k = (int)j->problem->k;
    const float one = 1, zero = 0;
    check_cublas("cublasSgemm",
                 cublasSgemm(j->handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                             j->b, n, j->a, k, &zero, j->c, n));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(
        cudaMemcpy(j->problem->c, j->c, j->c_size, cudaMemcpyDeviceToHost));
    return product_is_right(j->problem);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    check_cublas("cublasDestroy", cublasDestroy(j->handle));
    CUDA_CHECK(cudaFree(j->c));
    CUDA_CHECK(cudaFree(j->b));
    CUDA_CHECK(cudaFree(j->a));
    delete j;
}
} // namespace

contender sgemm_cublas(const product_problem *p)
{
    job *j = new job{p};
    j->c_size = p->m * p->n * sizeof(float);
    j->a = static_cast<float *>(cuda_buffer(p->a, p->m * p->k * sizeof(float)));
    j->b = static_cast<float *>(cuda_buffer(p->b, p->k * p->n * sizeof(float)));
    j->c = static_cast<float *>(cuda_buffer(nullptr, j->c_size));
    check_cublas("cublasCreate", cublasCreate(&j->handle));
    /* This mode keeps every bit of a float. TF32 rounds the inputs to 11. */
    check_cublas("cublasSetMathMode",
                 cublasSetMathMode(j->handle, CUBLAS_DEFAULT_MATH));
    return {"cuBLAS", j, reset, enqueue, is_right, cuda_wait, release};
}
