/* Lesson 20: print from a kernel, and find the bugs that printing can't. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

static const char usage[] =
    "lesson [overrun|race|barrier]   run the right kernel, or a planted bug";

/* Small enough to read every number. The last group has one spare work-item. */
enum { COUNT = 11, GROUP = 4, WATCH = 6 };

/* The kernel that the command line asks for. */
static const char *kernel_name(int argc, char **argv)
{
    if (argc == 1)
        return "steps";
    if (strcmp(argv[1], "overrun") == 0)
        return "steps_overrun";
    if (strcmp(argv[1], "race") == 0)
        return "steps_race";
    if (strcmp(argv[1], "barrier") == 0)
        return "steps_barrier";
    die_usage("There is no bug called \"%s\".\nUsage: %s", argv[1], usage);
}

static void print_row(const char *label, const cl_int *values)
{
    printf("%-4s", label);
    for (int i = 0; i < COUNT; i++)
        printf(" %3d", values[i]);
    putchar('\n');
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 1, usage);
    const char *name = kernel_name(argc, argv);

    cl_int n = COUNT, in[COUNT], out[COUNT], expected[COUNT];
    for (int i = 0; i < COUNT; i++) {
        in[i] = random_int(10, 99);
        expected[i] = in[i] - (i > 0 ? in[i - 1] : 0);
    }
    poison(out, sizeof out);

    cl_int status;
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);

    /* 1. Tell the kernel which one work-item may print. */
    char options[32];
    snprintf(options, sizeof options, "-D WATCH=%d", WATCH);
    cl_program program = build_program(context, device, "steps.cl", options);
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CL_CHECK_STATUS("clCreateKernel", status);

    /* 2. Give each buffer its exact size. Room to spare would hide an overrun
     *    even from Oclgrind. */
    cl_mem in_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                       sizeof in, in, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    cl_mem out_buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       sizeof out, out, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    size_t group = fit_group_size(kernel, device, GROUP);
    size_t work_items = (COUNT + group - 1) / group * group;
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in_buffer));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out_buffer));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof n, &n));
    CL_CHECK(clSetKernelArg(kernel, 3, group * sizeof(cl_int), NULL));

    /* 3. Send our own text on its way first, as the driver may not use our
     *    stdout's buffer. The kernel's text is out once clFinish returns. */
    printf("Running %s: %zu work-items in groups of %zu\n", name, work_items,
           group);
    fflush(stdout);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, &group,
                                    0, NULL, NULL));
    CL_CHECK(clFinish(queue));

    /* 4. Check the result, which says nothing about how it was reached. */
    CL_CHECK(clEnqueueReadBuffer(queue, out_buffer, CL_TRUE, 0, sizeof out, out,
                                 0, NULL, NULL));
    print_row("in", in);
    print_row("out", out);
    bool right = same_ints("out", out, expected, COUNT);

    CL_CHECK(clReleaseMemObject(out_buffer));
    CL_CHECK(clReleaseMemObject(in_buffer));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
