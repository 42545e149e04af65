/* Exercise 24: get the kernel out of a module that came with no source. */
#define CL_TARGET_OPENCL_VERSION 300
#include "workbook.h"

enum { HEADER_WORDS = 5, OP_ENTRY_POINT = 15 };

/* Step by whole instructions: an operand may happen to be 15 too. */
static const char *kernel_name(const cl_uint *words, size_t count)
{
    for (size_t i = HEADER_WORDS; i < count; i += words[i] >> 16)
        if ((words[i] & 0xFFFF) == OP_ENTRY_POINT)
            return (const char *)&words[i + 3];
    die("The module has no kernel.");
}

cl_kernel load_kernel(cl_context context, cl_device_id device,
                      const cl_uint *words, size_t count)
{
    const char *name = kernel_name(words, count);

    cl_int status;
    size_t size = count * sizeof *words;
    cl_program program = clCreateProgramWithIL(context, words, size, &status);
    CL_CHECK_STATUS("clCreateProgramWithIL", status);
    CL_CHECK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CL_CHECK_STATUS("clCreateKernel", status);

    /* The kernel keeps its program alive for as long as it needs it. */
    CL_CHECK(clReleaseProgram(program));
    return kernel;
}
