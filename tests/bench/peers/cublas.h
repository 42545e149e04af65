/* What the products by cuBLAS share: all of a contender but its call. */
#ifndef WORKBOOK_PEERS_CUBLAS_H
#define WORKBOOK_PEERS_CUBLAS_H

#include "cuda.h"

#include <cublas_v2.h>

static inline void check_cublas(const char *call, cublasStatus_t status)
{
    if (status != CUBLAS_STATUS_SUCCESS)
        die("%s failed with status %d.", call, (int)status);
}

/* A Problem has the sizes m, n and k, the factors a and b, and floats for c. */
template <typename Problem> struct cublas_job {
    const Problem *problem;
    void *a, *b, *c;
    size_t c_size;
    cublasHandle_t handle;

    explicit cublas_job(const Problem *p)
        : problem(p), c_size(p->m * p->n * sizeof *p->c)
    {
        a = cuda_buffer(p->a, p->m * p->k * sizeof *p->a);
        b = cuda_buffer(p->b, p->n * p->k * sizeof *p->b);
        c = cuda_buffer(nullptr, c_size);
        check_cublas("cublasCreate", cublasCreate(&handle));
    }

    /* Bring the result to the host, and return the problem that holds it. */
    static const Problem *fetch(void *data)
    {
        cublas_job *j = static_cast<cublas_job *>(data);
        CUDA_CHECK(
            cudaMemcpy(j->problem->c, j->c, j->c_size, cudaMemcpyDeviceToHost));
        return j->problem;
    }

    static void reset(void *data)
    {
        cublas_job *j = static_cast<cublas_job *>(data);
        CUDA_CHECK(cudaMemset(j->c, 0xFF, j->c_size));
    }

    static void release(void *data)
    {
        cublas_job *j = static_cast<cublas_job *>(data);
        check_cublas("cublasDestroy", cublasDestroy(j->handle));
        CUDA_CHECK(cudaFree(j->c));
        CUDA_CHECK(cudaFree(j->b));
        CUDA_CHECK(cudaFree(j->a));
        delete j;
    }
};

#endif
