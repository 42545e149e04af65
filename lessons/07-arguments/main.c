/* Lesson 07: hand values to a kernel and get the answer back. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

static const char usage[] = "lesson [A B]   add two numbers (20 and 50)";

/* Run a kernel whose arguments are set, and return the int that it leaves in
 * `result`. A wrong answer goes in first, so that the last run's can't pass for
 * this run's. */
static cl_int run(cl_command_queue queue, cl_kernel kernel, cl_mem result,
                  cl_int wrong_answer)
{
    cl_int value = wrong_answer;
    CL_CHECK(clEnqueueWriteBuffer(queue, result, CL_TRUE, 0, sizeof value,
                                  &value, 0, NULL, NULL));
    size_t work_items = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL,
                                    0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(queue, result, CL_TRUE, 0, sizeof value,
                                 &value, 0, NULL, NULL));
    return value;
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, usage);
    cl_int a = 20, b = 50;
    if (argc == 2)
        die_usage("Give two numbers or none.\nUsage: %s", usage);
    if (argc == 3) {
        a = (cl_int)parse_number(argv[1], "A", CL_INT_MIN, CL_INT_MAX);
        b = (cl_int)parse_number(argv[2], "B", CL_INT_MIN, CL_INT_MAX);
    }
    if ((cl_long)a + b < CL_INT_MIN || (cl_long)a + b > CL_INT_MAX)
        die_usage("%d + %d does not fit in an int.", a, b);
    cl_int expected = a + b;

    cl_int status;
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program = build_program(context, device, "add.cl", NULL);
    cl_kernel add = clCreateKernel(program, "add", &status);
    CL_CHECK_STATUS("clCreateKernel", status);

    /* 1. Create a buffer for each pointer parameter. The flags say what the
     *    kernel does with it, not what we do. */
    cl_mem a_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof a,
                                     /*host pointer*/ NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    cl_mem b_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof b, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    cl_mem sum_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY,
                                       sizeof(cl_int), NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    /* 2. Copy the inputs across. With CL_TRUE the call has taken our bytes by
     *    the time it returns, and the variable is ours again. */
    CL_CHECK(clEnqueueWriteBuffer(queue, a_buffer, CL_TRUE, /*offset*/ 0,
                                  sizeof a, &a, 0, NULL, NULL));
    CL_CHECK(clEnqueueWriteBuffer(queue, b_buffer, CL_TRUE, 0, sizeof b, &b, 0,
                                  NULL, NULL));

    /* 3. Fill the kernel's slots, counting from 0. What goes in is the handle,
     *    so the size is a handle's, whatever the buffer holds. */
    CL_CHECK(clSetKernelArg(add, 0, sizeof(cl_mem), &a_buffer));
    CL_CHECK(clSetKernelArg(add, 1, sizeof(cl_mem), &b_buffer));
    CL_CHECK(clSetKernelArg(add, 2, sizeof(cl_mem), &sum_buffer));

    /* 4. Run, read and check. */
    cl_int sum = run(queue, add, sum_buffer, ~expected);
    printf("Through buffers: %d + %d = %d\n", a, b, sum);
    bool right = sum == expected;

    /* 5. A small input needs no buffer: its bytes go into the slot itself. */
    cl_kernel add_values = clCreateKernel(program, "add_values", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clSetKernelArg(add_values, 0, sizeof a, &a));
    CL_CHECK(clSetKernelArg(add_values, 1, sizeof b, &b));
    CL_CHECK(clSetKernelArg(add_values, 2, sizeof(cl_mem), &sum_buffer));

    sum = run(queue, add_values, sum_buffer, ~expected);
    printf("By value:        %d + %d = %d\n", a, b, sum);
    right = right && sum == expected;

    /* 6. Release. Each create has one release to match. */
    CL_CHECK(clReleaseKernel(add_values));
    CL_CHECK(clReleaseMemObject(sum_buffer));
    CL_CHECK(clReleaseMemObject(b_buffer));
    CL_CHECK(clReleaseMemObject(a_buffer));
    CL_CHECK(clReleaseKernel(add));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
