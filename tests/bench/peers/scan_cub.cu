/* The exclusive prefix sum by CUB. */
#include "cuda.h"
#include "scan.h"

#include <cub/device/device_scan.cuh>

namespace
{
struct job {
    const scan_problem *problem;
    size_t size;
    uint32_t *in, *out;
    void *scratch;
    size_t scratch_size;
};

void reset(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaMemset(j->out, 0xFF, j->size));
}

void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(j->scratch, j->scratch_size, j->in,
                                             j->out, (int)j->problem->count));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    const scan_problem *problem = j->problem;
    CUDA_CHECK(
        cudaMemcpy(problem->got, j->out, j->size, cudaMemcpyDeviceToHost));
    return same_uints("out", problem->got, problem->expected, problem->count);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaFree(j->scratch));
    CUDA_CHECK(cudaFree(j->out));
    CUDA_CHECK(cudaFree(j->in));
    delete j;
}
} // namespace

contender scan_cub(const scan_problem *problem)
{
    job *j = new job{problem, problem->count * sizeof(uint32_t)};
    j->in = static_cast<uint32_t *>(cuda_buffer(problem->values, j->size));
    j->out = static_cast<uint32_t *>(cuda_buffer(nullptr, j->size));
    enqueue(j); /* without scratch memory, CUB only says how much it needs */
    j->scratch = cuda_buffer(nullptr, j->scratch_size);
    return {"CUB", j, reset, enqueue, is_right, cuda_wait, release};
}
