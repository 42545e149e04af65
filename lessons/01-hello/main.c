/* Lesson 01: run one function on a device and get its answer back. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

int main(int argc, char **argv)
{
    check_usage(argc, argv, 0, "lesson");

    /* 1. Find a device. Each installed driver is a platform, and each
     *    platform has its own list of devices. */
    cl_platform_id platforms[MAX_PLATFORMS];
    CL_CHECK(clGetPlatformIDs(MAX_PLATFORMS, platforms, /*count*/ NULL));
    struct device_index choice = choose_device_index();
    cl_platform_id platform = platforms[choice.platform];

    cl_device_id devices[MAX_DEVICES];
    CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices,
                            /*count*/ NULL));
    cl_device_id device = devices[choice.device];

    /* 2. Make a context, which owns all that we create for the device, and a
     *    queue, which carries our commands to it. */
    cl_int status;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)platform, 0};
    cl_context context = clCreateContext(properties, 1, &device,
                                         /*callback*/ NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue =
        clCreateCommandQueue(context, device, /*properties*/ 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);

    /* 3. Have the driver compile hello.cl for this device, now, and pick the
     *    function that we want to run out of the result. */
    struct source source = read_source("hello.cl");
    cl_program program = clCreateProgramWithSource(context, 1, &source.text,
                                                   /*lengths*/ NULL, &status);
    CL_CHECK_STATUS("clCreateProgramWithSource", status);
    status = clBuildProgram(program, 1, &device, "-cl-std=CL1.2",
                            /*callback*/ NULL, NULL);
    CL_CHECK_BUILD("clBuildProgram", status, program, device, source);
    cl_kernel hello = clCreateKernel(program, "hello", &status);
    CL_CHECK_STATUS("clCreateKernel", status);

    /* 4. Give the kernel somewhere to write. The buffer starts as a copy of
     *    our question marks, so any byte that the kernel misses will show. */
    char message[128];
    memset(message, '?', sizeof message);
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       sizeof message, message, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    CL_CHECK(clSetKernelArg(hello, /*index*/ 0, sizeof(cl_mem), &buffer));

    /* 5. Queue two commands: run the kernel once, then copy the buffer back.
     *    CL_TRUE makes the second call wait until the bytes are here. */
    size_t work_items = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, hello, /*dimensions*/ 1,
                                    /*offset*/ NULL, &work_items,
                                    /*group size*/ NULL,
                                    /*events*/ 0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, /*offset*/ 0,
                                 sizeof message, message, 0, NULL, NULL));

    /* 6. Show the answer, and check it. If the kernel never wrote a final
     *    zero, the precision still stops printf at the end of the array. */
    printf("%.*s\n", (int)sizeof message, message);
    const char expected[] = "Hello, World!";
    bool right = same_bytes("message", message, expected, sizeof expected);

    /* 7. Give back what we made, newest first. */
    CL_CHECK(clReleaseMemObject(buffer));
    CL_CHECK(clReleaseKernel(hello));
    CL_CHECK(clReleaseProgram(program));
    free_source(source);
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
