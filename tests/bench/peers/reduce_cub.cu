/* The sum by CUB, NVIDIA's library of parallel building blocks. */
#include "cuda.h"
#include "reduce.h"

#include <cub/device/device_reduce.cuh>

namespace
{
struct job {
    const sum_problem *problem;
    float *in, *sum;
    void *scratch;
    size_t scratch_size;
};

void reset(void *data)
{
    CUDA_CHECK(cudaMemset(static_cast<job *>(data)->sum, 0xFF, sizeof(float)));
}

void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cub::DeviceReduce::Sum(j->scratch, j->scratch_size, j->in,
                                      j->sum, (int)j->problem->count));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    float sum;
    CUDA_CHECK(cudaMemcpy(&sum, j->sum, sizeof sum, cudaMemcpyDeviceToHost));
    return sum_is_right(j->problem, sum);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaFree(j->scratch));
    CUDA_CHECK(cudaFree(j->sum));
    CUDA_CHECK(cudaFree(j->in));
    delete j;
}
} // namespace

contender reduce_cub(const sum_problem *problem)
{
    job *j = new job{problem};
    j->in = static_cast<float *>(
        cuda_buffer(problem->values, problem->count * sizeof(float)));
    j->sum = static_cast<float *>(cuda_buffer(nullptr, sizeof(float)));
    enqueue(j); /* without scratch memory, CUB only says how much it needs */
    j->scratch = cuda_buffer(nullptr, j->scratch_size);
    return {"CUB", j, reset, enqueue, is_right, cuda_wait, release};
}
