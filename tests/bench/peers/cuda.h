/* What the CUDA peers share. */
#ifndef WORKBOOK_PEERS_CUDA_H
#define WORKBOOK_PEERS_CUDA_H

#include "../support/bench.h"

#include <cuda_runtime.h>

#define CUDA_CHECK(call)                                                       \
    do {                                                                       \
        cudaError_t error = (call);                                            \
        if (error != cudaSuccess)                                              \
            die("%s:%d: %s", __FILE__, __LINE__, cudaGetErrorString(error));   \
    } while (0)

/* A contender's `wait`. */
static inline void cuda_wait(void *job)
{
    (void)job;
    CUDA_CHECK(cudaDeviceSynchronize());
}

/* Memory that starts as a copy of `host`, or unwritten if that is NULL. */
static inline void *cuda_buffer(const void *host, size_t size)
{
    void *memory;
    CUDA_CHECK(cudaMalloc(&memory, size));
    if (host)
        CUDA_CHECK(cudaMemcpy(memory, host, size, cudaMemcpyHostToDevice));
    return memory;
}

#endif
