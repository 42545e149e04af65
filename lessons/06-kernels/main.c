/* Lesson 06: one program, the kernels in it, and two ways to run them. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

static const char usage[] = "lesson   store 3, 4 and 5 with two kernels";

enum { PLACES = 8 };

/* Print what a kernel object says about itself. */
static void describe(cl_kernel kernel)
{
    size_t size;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size));
    char *name = allocate(size, 1);
    CL_CHECK(
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL));
    cl_uint parameters;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof parameters,
                             &parameters, NULL));
    printf("  %-12s parameters: %u\n", name, parameters);
    free(name);
}

/* Give `kernel` a new, poisoned buffer of PLACES floats to write in. */
static cl_mem attach_output(cl_context context, cl_kernel kernel)
{
    cl_float start[PLACES];
    poison(start, sizeof start);
    cl_int status;
    cl_mem out =
        clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR,
                       sizeof start, start, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
    return out;
}

/* Read `out`, print it and release it. It is right if the three places from
 * `first` hold 3 more than their index, and the rest still hold poison. */
static bool collect(cl_command_queue queue, cl_mem out, const char *label,
                    size_t first)
{
    cl_float got[PLACES];
    CL_CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof got, got, 0,
                                 NULL, NULL));
    CL_CHECK(clReleaseMemObject(out));

    bool right = true;
    printf("%-22s", label);
    for (size_t i = 0; i < PLACES; i++) {
        uint32_t bits;
        memcpy(&bits, &got[i], sizeof bits);
        if (bits == POISON)
            printf(" .");
        else
            printf(" %g", got[i]);
        bool wanted = i >= first && i < first + 3;
        if (wanted ? got[i] != 3.0f + (float)i : bits != POISON)
            right = false;
    }
    printf("%s\n", right ? "" : "   wrong");
    return right;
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

    /* 1. One file, one build, one program. */
    cl_program program = build_program(context, device, "numbers.cl", NULL);

    /* 2. Create all its kernels: ask for the count, then for the list. */
    cl_uint count;
    CL_CHECK(clCreateKernelsInProgram(program, 0, NULL, &count));
    cl_kernel *kernels = allocate(count, sizeof(cl_kernel));
    CL_CHECK(clCreateKernelsInProgram(program, count, kernels, NULL));
    printf("The program holds %u kernels:\n", count);
    for (cl_uint i = 0; i < count; i++) {
        describe(kernels[i]);
        CL_CHECK(clReleaseKernel(kernels[i]));
    }
    free(kernels);

    /* 3. Or create the ones that you want, by name. */
    cl_kernel three = clCreateKernel(program, "store_three", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    cl_kernel mine = clCreateKernel(program, "store_mine", &status);
    CL_CHECK_STATUS("clCreateKernel", status);

    /* 4. A task is a kernel run by a single work-item. */
    cl_mem out = attach_output(context, three);
    CL_CHECK(clEnqueueTask(queue, three, /*events to wait for*/ 0, NULL,
                           /*its own event*/ NULL));
    bool right = collect(queue, out, "One task:", 0);

    /* 5. The same numbers from three work-items, with the ids 0, 1 and 2. */
    size_t work_items = 3;
    out = attach_output(context, mine);
    CL_CHECK(clEnqueueNDRangeKernel(queue, mine, /*dimensions*/ 1,
                                    /*first id*/ NULL, &work_items,
                                    /*group size*/ NULL, 0, NULL, NULL));
    right = collect(queue, out, "Three work-items:", 0) && right;

    /* 6. The same kernel again, with the ids 4, 5 and 6, in groups of one. */
    size_t first_id = 4, group_size = 1;
    out = attach_output(context, mine);
    CL_CHECK(clEnqueueNDRangeKernel(queue, mine, 1, &first_id, &work_items,
                                    &group_size, 0, NULL, NULL));
    right = collect(queue, out, "Three, starting at 4:", first_id) && right;

    /* 7. Kernels and their program are separate objects, each to release. */
    CL_CHECK(clReleaseKernel(mine));
    CL_CHECK(clReleaseKernel(three));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
