/* Lesson 12, in C: scale an array. main.cpp is the same program in C++, with
 * the same step numbers. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

enum { COUNT = 1001 };

int main(int argc, char **argv)
{
    check_usage(argc, argv, 0, "lesson");
    puts("In C:");

    /* 1. List the platforms. */
    cl_uint platform_count;
    CL_CHECK(clGetPlatformIDs(0, NULL, &platform_count));
    cl_platform_id *platforms = allocate(platform_count, sizeof *platforms);
    CL_CHECK(clGetPlatformIDs(platform_count, platforms, NULL));
    for (cl_uint p = 0; p < platform_count; p++) {
        size_t size;
        CL_CHECK(
            clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, 0, NULL, &size));
        char *name = allocate(size, 1);
        CL_CHECK(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, size, name,
                                   NULL));
        printf("Platform: %s\n", name);
        free(name);
    }
    free(platforms);

    /* 2. Set up a device and build the program. */
    cl_int status;
    cl_device_id device = choose_device();
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program = build_program(context, device, "scale.cl", NULL);

    /* 3. Make the data, and its buffers. */
    const cl_float factor = 2.5f;
    cl_float in[COUNT], out[COUNT], expected[COUNT];
    for (int i = 0; i < COUNT; i++) {
        in[i] = random_float(-100, 100);
        expected[i] = factor * in[i];
    }
    poison(out, sizeof out);
    cl_mem in_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                       sizeof in, in, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    cl_mem out_buffer =
        clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR,
                       sizeof out, out, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    /* 4. Run the kernel and read the result. */
    cl_kernel scale = clCreateKernel(program, "scale", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clSetKernelArg(scale, 0, sizeof(cl_mem), &in_buffer));
    CL_CHECK(clSetKernelArg(scale, 1, sizeof factor, &factor));
    CL_CHECK(clSetKernelArg(scale, 2, sizeof(cl_mem), &out_buffer));
    size_t work_items = COUNT;
    CL_CHECK(clEnqueueNDRangeKernel(queue, scale, 1, NULL, &work_items, NULL, 0,
                                    NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(queue, out_buffer, CL_TRUE, 0, sizeof out, out,
                                 0, NULL, NULL));

    /* 5. Check, and release. */
    printf("%g * %g = %g, and %d more\n", factor, in[0], out[0], COUNT - 1);
    bool right = close_floats("out", out, expected, COUNT, 1e-6);
    CL_CHECK(clReleaseKernel(scale));
    CL_CHECK(clReleaseMemObject(out_buffer));
    CL_CHECK(clReleaseMemObject(in_buffer));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
