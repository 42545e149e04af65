/* Exercise 11: share a job in any proportion. */
#include "workbook.h"

static cl_event start(cl_context context, cl_command_queue queue,
                      cl_kernel kernel, const cl_int *in, cl_int *out,
                      size_t count)
{
    size_t size = count * sizeof *in;
    cl_int status;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size,
                       (void *)in, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0,
                                    NULL, NULL));
    cl_event read;
    CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, size, out, 0, NULL,
                                 &read));
    CL_CHECK(clFlush(queue));
    CL_CHECK(clReleaseMemObject(buffer));
    return read;
}

void share(const cl_context contexts[2], const cl_command_queue queues[2],
           const cl_kernel kernels[2], const cl_int *in, cl_int *out,
           size_t count, size_t split)
{
    size_t ends[3] = {0, split, count};
    cl_event reads[2] = {NULL, NULL};
    for (int w = 0; w < 2; w++) {
        size_t first = ends[w], items = ends[w + 1] - first;
        const cl_int *from = in + first;
        if (items > 0) /* there is no such thing as a buffer of no bytes */
            reads[w] = start(contexts[w], queues[w], kernels[w], from,
                             out + first, items);
    }
    for (int w = 0; w < 2; w++) {
        if (reads[w]) {
            CL_CHECK(clWaitForEvents(1, &reads[w]));
            CL_CHECK(clReleaseEvent(reads[w]));
        }
    }
}
