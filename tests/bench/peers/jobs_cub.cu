/* The same jobs by CUB, with each operation compiled in. */
#include "cuda.h"
#include "jobs.h"

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

namespace
{
struct job {
    const job_problem *problem;
    uint32_t *values, *keys, *out, *out_keys;
    int *written;
    void *scratch;
    size_t scratch_size;
};

struct exclusive_or {
    __device__ uint32_t operator()(uint32_t a, uint32_t b) const
    {
        return a ^ b;
    }
};

struct below {
    float limit;
    __device__ bool operator()(float x) const
    {
        return x < limit;
    }
};

void reset(void *data)
{
    job *j = static_cast<job *>(data);
    size_t size = j->problem->room * sizeof(uint32_t);
    CUDA_CHECK(cudaMemset(j->out, 0xFF, size));
    CUDA_CHECK(cudaMemset(j->out_keys, 0xFF, size));
    CUDA_CHECK(cudaMemset(j->written, 0xFF, sizeof(int)));
}

cudaError_t start(job *j)
{
    int count = (int)j->problem->count, edges = (int)j->problem->parameter + 1;
    float *floats = reinterpret_cast<float *>(j->values);
    switch (j->problem->kind) {
    case REDUCE_WITH:
        return cub::DeviceReduce::Reduce(j->scratch, j->scratch_size, j->values,
                                         j->out, count, exclusive_or(), 0u);
    case SCAN_WITH:
        return cub::DeviceScan::InclusiveScan(j->scratch, j->scratch_size,
                                              j->values, j->out, exclusive_or(),
                                              count);
    case SELECT_IF:
        return cub::DeviceSelect::If(j->scratch, j->scratch_size, floats,
                                     reinterpret_cast<float *>(j->out),
                                     j->written, count, below{0.5f});
    case REDUCE_BY_KEY:
        return cub::DeviceReduce::ReduceByKey(
            j->scratch, j->scratch_size, j->keys, j->out_keys, j->values,
            j->out, j->written, cuda::std::plus<>(), count);
    case HISTOGRAM_OF_BYTES:
        return cub::DeviceHistogram::HistogramEven(
            j->scratch, j->scratch_size, reinterpret_cast<uint8_t *>(j->keys),
            j->out, edges, 0, 256, count);
    case HISTOGRAM_OF_SHORTS:
        return cub::DeviceHistogram::HistogramEven(
            j->scratch, j->scratch_size, reinterpret_cast<uint16_t *>(j->keys),
            j->out, edges, 0, 65536, count);
    default:
        return cub::DeviceHistogram::HistogramEven(j->scratch, j->scratch_size,
                                                   floats, j->out, edges, 0.0f,
                                                   1.0f, count);
    }
}

void enqueue(void *data)
{
    CUDA_CHECK(start(static_cast<job *>(data)));
}

bool is_right(void *data)
{
    job *j = static_cast<job *>(data);
    const job_problem *p = j->problem;
    size_t size = p->room * sizeof(uint32_t);
    int written;
    CUDA_CHECK(cudaMemcpy(p->got, j->out, size, cudaMemcpyDeviceToHost));
    CUDA_CHECK(
        cudaMemcpy(p->got_keys, j->out_keys, size, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(&written, j->written, sizeof written,
                          cudaMemcpyDeviceToHost));
    return job_is_right(p, written);
}

void release(void *data)
{
    job *j = static_cast<job *>(data);
    void *all[] = {j->scratch, j->written, j->out_keys,
                   j->out,     j->keys,    j->values};
    for (void *memory : all)
        CUDA_CHECK(cudaFree(memory));
    delete j;
}

uint32_t *words(const uint32_t *host, size_t count)
{
    return static_cast<uint32_t *>(cuda_buffer(host, count * sizeof *host));
}
} // namespace

contender jobs_cub(const job_problem *p)
{
    job *j = new job{p, words(p->values, p->count), words(p->keys, p->count),
                     words(nullptr, p->room), words(nullptr, p->room)};
    j->written = static_cast<int *>(cuda_buffer(nullptr, sizeof(int)));
    enqueue(j); /* without scratch memory, CUB only says how much it needs */
    j->scratch = cuda_buffer(nullptr, j->scratch_size);
    return {"CUB", j, reset, enqueue, is_right, cuda_wait, release};
}
