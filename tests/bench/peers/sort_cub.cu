/* The radix sort by CUB. Like ours, it goes to and fro between two arrays and
 * uses up its input. */
#include "cuda.h"
#include "sort.h"

#include <cub/device/device_radix_sort.cuh>

namespace
{
struct job {
    const sort_problem *problem;
    size_t size;
    uint32_t *unsorted;
    cub::DoubleBuffer<uint32_t> keys;
    void *scratch;
    size_t scratch_size;
};

void reset(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaMemcpy(j->keys.Current(), j->unsorted, j->size,
                          cudaMemcpyDeviceToDevice));
}

void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cub::DeviceRadixSort::SortKeys(j->scratch, j->scratch_size,
                                              j->keys, (int)j->problem->count));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    const sort_problem *problem = j->problem;
    CUDA_CHECK(cudaMemcpy(problem->got, j->keys.Current(), j->size,
                          cudaMemcpyDeviceToHost));
    return same_uints("keys", problem->got, problem->expected, problem->count);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaFree(j->scratch));
    CUDA_CHECK(cudaFree(j->keys.Alternate()));
    CUDA_CHECK(cudaFree(j->keys.Current()));
    CUDA_CHECK(cudaFree(j->unsorted));
    delete j;
}
} // namespace

contender sort_cub(const sort_problem *problem)
{
    job *j = new job{problem, problem->count * sizeof(uint32_t)};
    j->unsorted = static_cast<uint32_t *>(cuda_buffer(problem->keys, j->size));
    j->keys = {static_cast<uint32_t *>(cuda_buffer(nullptr, j->size)),
               static_cast<uint32_t *>(cuda_buffer(nullptr, j->size))};
    enqueue(j); /* without scratch memory, CUB only says how much it needs */
    j->scratch = cuda_buffer(nullptr, j->scratch_size);
    return {"CUB", j, reset, enqueue, is_right, cuda_wait, release};
}
