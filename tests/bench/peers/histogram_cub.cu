/* The histogram of bytes by CUB. */
#include "cuda.h"
#include "histogram.h"

#include <cub/device/device_histogram.cuh>

namespace
{
const int bin_count = 256;
const size_t bins_size = bin_count * sizeof(uint32_t);

struct job {
    const histogram_problem *problem;
    unsigned char *in;
    uint32_t *bins;
    void *scratch;
    size_t scratch_size;
};

void reset(void *data)
{
    CUDA_CHECK(cudaMemset(static_cast<job *>(data)->bins, 0xFF, bins_size));
}

void enqueue(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(
        j->scratch, j->scratch_size, j->in, j->bins, /*edges*/ bin_count + 1,
        /*from*/ 0, /*to*/ bin_count, (int)j->problem->count));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    uint32_t got[bin_count];
    CUDA_CHECK(cudaMemcpy(got, j->bins, bins_size, cudaMemcpyDeviceToHost));
    return same_uints("bins", got, j->problem->expected, bin_count);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    CUDA_CHECK(cudaFree(j->scratch));
    CUDA_CHECK(cudaFree(j->bins));
    CUDA_CHECK(cudaFree(j->in));
    delete j;
}
} // namespace

contender histogram_cub(const histogram_problem *problem)
{
    job *j = new job{problem};
    j->in = static_cast<unsigned char *>(
        cuda_buffer(problem->bytes, problem->count));
    j->bins = static_cast<uint32_t *>(cuda_buffer(nullptr, bins_size));
    enqueue(j); /* without scratch memory, CUB only says how much it needs */
    j->scratch = cuda_buffer(nullptr, j->scratch_size);
    return {"CUB", j, reset, enqueue, is_right, cuda_wait, release};
}
