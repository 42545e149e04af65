/* Lesson 10: make mistakes on purpose, read the errors, and survive them. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

enum { COUNT = 7 };
enum mistake { NONE, WRONG_NAME, EMPTY_BUFFER, UNSET_ARGUMENT, LONG_READ };

/* CL_CHECK's gentler sibling: report a failure, but leave the next move to the
 * caller. */
#define FAILED(call_name, status) failed(__LINE__, (call_name), (status))

static bool failed(int line, const char *call_name, cl_int status)
{
    if (status != CL_SUCCESS)
        report_error(__FILE__, line, call_name, status);
    return status != CL_SUCCESS;
}

/* Square `numbers` on the device, making `mistake` on the way. Return the
 * status of the first call that fails, and leave nothing behind. */
static cl_int square(cl_context context, cl_command_queue queue,
                     cl_program program, cl_int *numbers, enum mistake mistake)
{
    /* 1. Whatever we may come to own starts as NULL, before the first goto. */
    cl_kernel kernel = NULL;
    cl_mem buffer = NULL;
    cl_int status, count = COUNT;
    size_t size = COUNT * sizeof *numbers, work_items = 1;

    /* 2. The usual moves. Any failure jumps to the one way out. */
    const char *name = mistake == WRONG_NAME ? "sqaure" : "square";
    kernel = clCreateKernel(program, name, &status);
    if (FAILED("clCreateKernel", status))
        goto done;

    buffer = clCreateBuffer(context, CL_MEM_READ_WRITE,
                            mistake == EMPTY_BUFFER ? 0 : size, NULL, &status);
    if (FAILED("clCreateBuffer", status))
        goto done;

    status = clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, numbers, 0,
                                  NULL, NULL);
    if (FAILED("clEnqueueWriteBuffer", status))
        goto done;

    status = clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    if (status == CL_SUCCESS && mistake != UNSET_ARGUMENT)
        status = clSetKernelArg(kernel, 1, sizeof count, &count);
    if (FAILED("clSetKernelArg", status))
        goto done;

    status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL,
                                    0, NULL, NULL);
    if (FAILED("clEnqueueNDRangeKernel", status))
        goto done;

    size_t offset = mistake == LONG_READ ? sizeof *numbers : 0;
    status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, numbers,
                                 0, NULL, NULL);
    FAILED("clEnqueueReadBuffer", status);

done:
    /* 3. Let whatever we queued finish, then release what we got as far as
     *    making. If even this fails, there is no carrying on. */
    CL_CHECK(clFinish(queue));
    if (buffer)
        CL_CHECK(clReleaseMemObject(buffer));
    if (kernel)
        CL_CHECK(clReleaseKernel(kernel));
    return status;
}

static const struct attempt {
    const char *title;
    enum mistake mistake;
    cl_int expected; /* what the specification says that it must give */
} attempts[] = {
    {"A misspelt kernel name", WRONG_NAME, CL_INVALID_KERNEL_NAME},
    {"A buffer of no bytes", EMPTY_BUFFER, CL_INVALID_BUFFER_SIZE},
    {"A forgotten argument", UNSET_ARGUMENT, CL_INVALID_KERNEL_ARGS},
    {"A read that runs past the end", LONG_READ, CL_INVALID_VALUE},
    {"No mistake", NONE, CL_SUCCESS},
};

int main(int argc, char **argv)
{
    check_usage(argc, argv, 0, "lesson");

    cl_int status;
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program = build_program(context, device, "square.cl", NULL);

    cl_int numbers[COUNT], squares[COUNT];
    for (int i = 0; i < COUNT; i++) {
        numbers[i] = random_int(-1000, 1000);
        squares[i] = numbers[i] * numbers[i];
    }

    /* 4. Every attempt uses the same context, queue and program. */
    for (size_t i = 0; i < sizeof attempts / sizeof *attempts; i++) {
        printf("\n%s, which should give %s:\n", attempts[i].title,
               error_name(attempts[i].expected));
        status = square(context, queue, program, numbers, attempts[i].mistake);
        if (status != attempts[i].expected)
            die("That is not what the specification promises.");
    }
    printf("The last number, squared, is %d.\n", numbers[COUNT - 1]);
    bool right = same_ints("numbers", numbers, squares, COUNT);

    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
