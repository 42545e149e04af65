/* Exercise 06: run a kernel, chosen by name, on a range of ids. */
#include "workbook.h"

bool run_named(cl_command_queue queue, cl_program program, const char *name,
               cl_mem data, size_t first, size_t last)
{
    /* Only this one code means "no such kernel". Any other is a failure. */
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    if (status == CL_INVALID_KERNEL_NAME)
        return false;
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &data));

    /* The offset is the first id. The size is a count, not the last id. */
    const size_t *offset = &first;
    size_t work_items = last - first + 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, offset, &work_items, NULL,
                                    0, NULL, NULL));

    /* The command keeps the kernel alive until it has run. */
    CL_CHECK(clReleaseKernel(kernel));
    return true;
}
