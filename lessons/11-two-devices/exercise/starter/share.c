/* Exercise 11: share a job in any proportion.
 *
 * Worker w has contexts[w], queues[w] and kernels[w], which is declared as
 *
 *     kernel void cube(global int *numbers)   work-item i changes numbers[i]
 *
 * Worker 0 must do elements 0 to split - 1 of `in`, and worker 1 the rest, with
 * the results in the same places of `out`. Either share may be empty. Get both
 * under way before you wait for either, and release what you create. As it
 * stands, worker 0 does everything. */
#include "workbook.h"

void share(const cl_context contexts[2], const cl_command_queue queues[2],
           const cl_kernel kernels[2], const cl_int *in, cl_int *out,
           size_t count, size_t split)
{
    (void)split; /* TODO */
    size_t size = count * sizeof *in;

    cl_int status;
    cl_mem buffer =
        clCreateBuffer(contexts[0], CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       size, (void *)in, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    CL_CHECK(clSetKernelArg(kernels[0], 0, sizeof(cl_mem), &buffer));
    CL_CHECK(clEnqueueNDRangeKernel(queues[0], kernels[0], 1, NULL, &count,
                                    NULL, 0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(queues[0], buffer, CL_TRUE, 0, size, out, 0,
                                 NULL, NULL));
    CL_CHECK(clReleaseMemObject(buffer));
}
