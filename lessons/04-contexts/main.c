/* Lesson 04: make a context in both ways, and share it without losing it. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

/* The driver may call this, from any thread, to describe an error in words.
 * `user_data` is the pointer that we gave it along with the function. */
static void CL_CALLBACK notify(const char *message, const void *private_info,
                               size_t private_size, void *user_data)
{
    (void)private_info;
    (void)private_size;
    const char *name = user_data ? user_data : "OpenCL"; /* Oclgrind loses it */
    fprintf(stderr, "The %s context says: %s\n", name, message);
}

static void show_references(const char *when, cl_context context)
{
    cl_uint references;
    CL_CHECK(clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT,
                              sizeof references, &references, NULL));
    printf("  References %s: %u\n", when, references);
}

/* Ask a context for its devices: the size in bytes, then the list. */
static bool holds_device(cl_context context, cl_device_id device)
{
    size_t size;
    CL_CHECK(clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size));
    cl_device_id *devices = allocate(size, 1);
    CL_CHECK(
        clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices, NULL));

    bool found = false;
    for (size_t i = 0; i < size / sizeof(cl_device_id); i++) {
        char *name = device_string(devices[i], CL_DEVICE_NAME);
        printf("  Holds: %s\n", name);
        free(name);
        found = found || devices[i] == device;
    }
    free(devices);
    return found;
}

/* Square a number on the device. All that this makes belongs to `context`.
 * build_program reads and compiles the file, as step 3 of lesson 01 did. */
static bool works(cl_context context, cl_device_id device)
{
    cl_int status;
    cl_command_queue queue =
        clCreateCommandQueue(context, device, /*properties*/ 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program = build_program(context, device, "square.cl", NULL);
    cl_kernel square = clCreateKernel(program, "square", &status);
    CL_CHECK_STATUS("clCreateKernel", status);

    /* From 2 up, a number is its own poison: it is never its own square. */
    cl_int number = random_int(2, 1000), answer;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                       sizeof number, &number, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    CL_CHECK(clSetKernelArg(square, 0, sizeof(cl_mem), &buffer));
    size_t work_items = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, square, 1, NULL, &work_items, NULL,
                                    0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof answer,
                                 &answer, 0, NULL, NULL));
    printf("  %d squared is %d\n", number, answer);

    CL_CHECK(clReleaseMemObject(buffer));
    CL_CHECK(clReleaseKernel(square));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    return answer == number * number;
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 0, "lesson");
    cl_device_id device = choose_device();

    /* 1. Give the device's platform in a property list: pairs of a name and a
     *    value, then a zero. */
    cl_platform_id platform;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                             &platform, NULL));
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)platform, 0};

    /* 2. Make a context from a list of devices. Ours is a list of one. */
    printf("From a list\n");
    cl_int status;
    cl_context first = clCreateContext(properties, 1, &device, notify,
                                       /*user data*/ "first", &status);
    CL_CHECK_STATUS("clCreateContext", status);
    bool right = holds_device(first, device) && works(first, device);
    CL_CHECK(clReleaseContext(first));

    /* 3. Make another from a type, and let the driver find the devices. */
    printf("From a type\n");
    cl_device_type type;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    type &= ~(cl_device_type)CL_DEVICE_TYPE_DEFAULT; /* some drivers add it */
    cl_context second =
        clCreateContextFromType(properties, type, notify, "second", &status);
    CL_CHECK_STATUS("clCreateContextFromType", status);
    if (!holds_device(second, device))
        die("The context does not hold the device that we chose.");

    /* 4. Give the context a second owner, who keeps it alive after the first
     *    has let go. */
    show_references("at first", second);
    cl_context kept = second;
    CL_CHECK(clRetainContext(kept));
    show_references("after a retain", kept);
    CL_CHECK(clReleaseContext(second));
    show_references("after a release", kept);

    right = works(kept, device) && right;
    CL_CHECK(clReleaseContext(kept));
    return verdict(right);
}
