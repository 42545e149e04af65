/* The same jobs by CUB, NVIDIA's library of parallel building blocks. */
#include "cuda.h"
#include "reduce.h"

#include <cub/device/device_reduce.cuh>

namespace
{
struct job {
    const reduction *problem;
    float *in, *result;
    int64_t *position;
    void *scratch;
    size_t scratch_size;
};

void reset(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaMemset(j->result, 0xFF, sizeof *j->result));
    CUDA_CHECK(cudaMemset(j->position, 0xFF, sizeof *j->position));
}

void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    int count = (int)j->problem->count;
    if (j->problem->locate)
        CUDA_CHECK(cub::DeviceReduce::ArgMax(j->scratch, j->scratch_size, j->in,
                                             j->result, j->position, count));
    else
        CUDA_CHECK(cub::DeviceReduce::Sum(j->scratch, j->scratch_size, j->in,
                                          j->result, count));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    float value;
    uint64_t position;
    CUDA_CHECK(
        cudaMemcpy(&value, j->result, sizeof value, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(&position, j->position, sizeof position,
                          cudaMemcpyDeviceToHost));
    return result_is_right(j->problem, value, position);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaFree(j->scratch));
    CUDA_CHECK(cudaFree(j->position));
    CUDA_CHECK(cudaFree(j->result));
    CUDA_CHECK(cudaFree(j->in));
    delete j;
}
} // namespace

contender reduce_cub(const reduction *problem)
{
    job *j = new job{problem};
    j->in = static_cast<float *>(
        cuda_buffer(problem->values, problem->count * sizeof(float)));
    j->result = static_cast<float *>(cuda_buffer(nullptr, sizeof(float)));
    j->position = static_cast<int64_t *>(cuda_buffer(nullptr, sizeof(int64_t)));
    enqueue(j); /* without scratch memory, CUB only says how much it needs */
    j->scratch = cuda_buffer(nullptr, j->scratch_size);
    return {"CUB", j, reset, enqueue, is_right, cuda_wait, release};
}
