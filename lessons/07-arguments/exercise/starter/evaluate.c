/* Exercise 07: hand a kernel an array and two numbers.
 *
 * `kernel` is built already. It works out terms[0] + terms[1] * x +
 * terms[2] * x * x + ... for `count` terms (at least one), and is declared as
 *
 *     kernel void polynomial(global const int *terms, int count, int x,
 *                            global int *result)
 *
 * Make `evaluate` run it and return the result. As it stands, one argument is
 * set in a way that compiles and then crashes, and two are not set at all.
 * Release all that you create, and nothing else. */
#include "workbook.h"

cl_int evaluate(cl_context context, cl_command_queue queue, cl_kernel kernel,
                const cl_int *terms, cl_int count, cl_int x)
{
    cl_int status;
    cl_mem result_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY,
                                          sizeof(cl_int), NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &terms));
    (void)count; /* TODO: the kernel needs these two as well. */
    (void)x;
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &result_buffer));

    size_t work_items = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL,
                                    0, NULL, NULL));
    cl_int result;
    CL_CHECK(clEnqueueReadBuffer(queue, result_buffer, CL_TRUE, 0,
                                 sizeof result, &result, 0, NULL, NULL));

    CL_CHECK(clReleaseMemObject(result_buffer));
    return result;
}
