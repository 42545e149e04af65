/* Lesson 09: move bytes to, from and between buffers, using every parameter. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

static const char usage[] = "lesson   fill, write, read and copy buffers";

enum { COUNT = 8 };

/* Print `count` numbers, and say whether they are the expected ones. */
static bool show(const char *label, const cl_int *got, const cl_int *expected,
                 size_t count)
{
    printf("%-22s", label);
    for (size_t i = 0; i < count; i++)
        printf(" %4d", got[i]);
    printf("\n");
    return same_ints("numbers", got, expected, count);
}

/* The plainest read there is: the whole buffer, and wait for it. */
static bool show_buffer(const char *label, cl_command_queue queue,
                        cl_mem buffer, const cl_int *expected)
{
    cl_int got[COUNT];
    poison(got, sizeof got);
    CL_CHECK(clEnqueueReadBuffer(queue, buffer, /*blocking*/ CL_TRUE,
                                 /*offset*/ 0, sizeof got, got, 0, NULL, NULL));
    return show(label, got, expected, COUNT);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 0, usage);
    cl_int status;
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program = build_program(context, device, "square.cl", NULL);
    cl_kernel square = clCreateKernel(program, "square", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    cl_int first[COUNT], second[COUNT];
    for (int i = 0; i < COUNT; i++) {
        first[i] = random_int(10, 49);
        second[i] = random_int(50, 99);
    }

    /* 1. Flags say who may do what. The host only ever reads `squares`. */
    cl_mem numbers =
        clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof first, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    cl_mem squares =
        clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY,
                       sizeof first, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    CL_CHECK(clSetKernelArg(square, 0, sizeof(cl_mem), &numbers));
    CL_CHECK(clSetKernelArg(square, 1, sizeof(cl_mem), &squares));

    /* 2. Fill both with -1, which no square can be. `model` is our own record
     *    of what `numbers` should hold. */
    cl_int pattern = -1, model[COUNT];
    CL_CHECK(clEnqueueFillBuffer(queue, numbers, &pattern, sizeof pattern,
                                 /*offset*/ 0, sizeof model, 0, NULL, NULL));
    CL_CHECK(clEnqueueFillBuffer(queue, squares, &pattern, sizeof pattern, 0,
                                 sizeof model, 0, NULL, NULL));
    for (int i = 0; i < COUNT; i++)
        model[i] = pattern;
    bool right = show_buffer("Fill", queue, numbers, model);

    /* 3. Write three numbers, two places into the buffer. Both are in bytes. */
    size_t offset = 2 * sizeof(cl_int);
    size_t size = 3 * sizeof(cl_int);
    CL_CHECK(clEnqueueWriteBuffer(queue, numbers, CL_TRUE, offset, size, first,
                                  0, NULL, NULL));
    memcpy(&model[2], first, 3 * sizeof model[0]);
    right = show_buffer("Write 3 at place 2", queue, numbers, model) && right;

    /* 4. Read two back from place 3. They land at the start of `pair`. */
    cl_int pair[2];
    poison(pair, sizeof pair);
    CL_CHECK(clEnqueueReadBuffer(queue, numbers, CL_TRUE, 3 * sizeof(cl_int),
                                 sizeof pair, pair, 0, NULL, NULL));
    right = show("Read 2 from place 3", pair, &model[3], 2) && right;

    /* 5. Write without waiting. A kernel in a second queue waits instead, for
     *    the event `written`. Until then `first` must not change. */
    cl_command_queue compute =
        clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_event written, squared;
    CL_CHECK(clEnqueueWriteBuffer(queue, numbers, CL_FALSE, 0, sizeof first,
                                  first, 0, NULL, /*event*/ &written));
    CL_CHECK(clFlush(queue));
    size_t work_items = COUNT, group_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(compute, square, 1, NULL, &work_items,
                                    &group_size,
                                    /*wait for*/ 1, &written, &squared));
    CL_CHECK(clFlush(compute));

    /* 6. The next batch must not land until the kernel is done with the first,
     *    and the squares must not be fetched until they exist. */
    CL_CHECK(clEnqueueWriteBuffer(queue, numbers, CL_FALSE, 0, sizeof second,
                                  second, /*wait for*/ 1, &squared, NULL));
    cl_int got[COUNT];
    poison(got, sizeof got);
    cl_event fetched;
    CL_CHECK(clEnqueueReadBuffer(queue, squares, CL_FALSE, 0, sizeof got, got,
                                 /*wait for*/ 1, &squared, &fetched));
    CL_CHECK(clFlush(queue));

    /* 7. Do the host's share while the device works, and only then wait. */
    cl_int expected[COUNT];
    for (int i = 0; i < COUNT; i++)
        expected[i] = first[i] * first[i];
    CL_CHECK(clWaitForEvents(1, &fetched));
    right = show("Squares of batch 1", got, expected, COUNT) && right;
    right = show_buffer("Write batch 2", queue, numbers, second) && right;

    /* 8. Copy three squares to place 5 of `numbers`, all on the device. */
    CL_CHECK(clEnqueueCopyBuffer(queue, squares, numbers, /*from*/ 0,
                                 /*to*/ 5 * sizeof(cl_int), 3 * sizeof(cl_int),
                                 0, NULL, NULL));
    memcpy(model, second, sizeof model);
    memcpy(&model[5], expected, 3 * sizeof model[0]);
    right = show_buffer("Copy 3 to place 5", queue, numbers, model) && right;

    /* 9. Leave no command running, then release. Events are objects too. */
    CL_CHECK(clFinish(compute));
    CL_CHECK(clFinish(queue));
    CL_CHECK(clReleaseEvent(fetched));
    CL_CHECK(clReleaseEvent(squared));
    CL_CHECK(clReleaseEvent(written));
    CL_CHECK(clReleaseCommandQueue(compute));
    CL_CHECK(clReleaseMemObject(squares));
    CL_CHECK(clReleaseMemObject(numbers));
    CL_CHECK(clReleaseKernel(square));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
