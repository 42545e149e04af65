/* Lesson 08: pass every kind of argument through the one clSetKernelArg. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "workbook.h"

static const char usage[] = "lesson   pass and check every kind of argument";

/* One argument for the kernel take_NAME, and what that kernel must store. */
struct row {
    const char *name;
    size_t size;       /* clSetKernelArg's third parameter */
    const void *value; /* and its fourth */
    size_t answer_size;
    const void *answer;
};

/* The twin of the struct in types.cl. */
struct particle {
    cl_char charge;
    cl_float mass;
    cl_float4 position;
};

/* &(cl_int){7} is the address of a nameless cl_int that holds 7. */
#define SCALAR(type, x)                                                        \
    ((struct row){#type, sizeof(cl_##type), &(cl_##type){x},                   \
                  sizeof(cl_##type), &(cl_##type){(x) / 2}})

/* The first n of the sixteen `floats`, which should give as many `halves`. */
#define VECTOR(n)                                                              \
    ((struct row){"float" #n, sizeof(cl_float##n), &floats,                    \
                  (n) * sizeof(cl_float), &halves})

/* Pass one row's argument, and `image` too unless that is NULL. */
static bool pass(cl_context context, cl_command_queue queue, cl_program program,
                 struct row row, cl_mem image)
{
    cl_int status;
    char *name = format_string("take_%s", row.name);
    cl_kernel kernel = clCreateKernel(program, name, &status);
    free(name);
    CL_CHECK_STATUS("clCreateKernel", status);
    cl_float16 got; /* room for the largest answer */
    poison(&got, sizeof got);
    cl_mem out =
        clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR,
                       sizeof got, &got, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    CL_CHECK(clSetKernelArg(kernel, 0, row.size, row.value));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
    if (image)
        CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &image));
    size_t work_items = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items, NULL,
                                    0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, row.answer_size, &got,
                                 0, NULL, NULL));
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseKernel(kernel));

    bool right = memcmp(&got, row.answer, row.answer_size) == 0;
    printf("%-9s %8zu  %s\n", row.name, row.size, right ? "right" : "WRONG");
    return right;
}

/* A sampler can be checked only by reading an image through it. This one has
 * 4 by 1 pixels, and the sampler repeats the last beyond the edge. */
static bool pass_sampler(cl_context context, cl_command_queue queue,
                         cl_program program, cl_float16 *pixels)
{
    cl_int status;
    cl_image_format format = {CL_RGBA, CL_FLOAT};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                           .image_width = 4,
                           .image_height = 1};
    cl_mem image =
        clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format,
                      &shape, pixels, &status);
    CL_CHECK_STATUS("clCreateImage", status);
    cl_sampler sampler =
        clCreateSampler(context, /*normalised*/ CL_FALSE,
                        CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &status);
    CL_CHECK_STATUS("clCreateSampler", status);

    struct row row = {"sampler", sizeof(cl_sampler), &sampler,
                      sizeof(cl_float4), &pixels->s[12]};
    bool right = pass(context, queue, program, row, image);
    CL_CHECK(clReleaseSampler(sampler));
    CL_CHECK(clReleaseMemObject(image));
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
    /* PoCL 7.1 declares its image functions only for OpenCL C 3.0. */
    const char *options = device_version(device) >= 300 ? "-cl-std=CL3.0" : "";
    cl_program program = build_program(context, device, "types.cl", options);

    /* 1. Make the larger arguments, and the answers that they should give. */
    cl_float16 floats, halves;
    for (int i = 0; i < 16; i++) {
        floats.s[i] = random_float(1, 100);
        halves.s[i] = floats.s[i] / 2;
    }
    struct particle p = {-3, 0.25f, {{1.5f, 2.5f, 3.5f, 4.5f}}};
    cl_float fields[] = {p.charge, p.mass, p.position.s[0], p.position.s[3],
                         sizeof p};
    cl_int squares[] = {9, 4, 1, 0};
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                       sizeof floats, &floats, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    /* 2. Whatever the kind, an argument is a size and an address. */
    const struct row rows[] = {
        SCALAR(char, -101),
        SCALAR(uchar, 201),
        SCALAR(short, -30001),
        SCALAR(ushort, 60001),
        SCALAR(int, -2000000001),
        SCALAR(uint, 4000000001u),
        SCALAR(long, -9000000000000000001),
        SCALAR(ulong, 18000000000000000001u),
        SCALAR(float, 3.0f),
        VECTOR(2),
        VECTOR(3),
        VECTOR(4),
        VECTOR(8),
        VECTOR(16),
        {"struct", sizeof p, &p, sizeof fields, fields},
        {"global", sizeof(cl_mem), &buffer, sizeof halves, &halves},
        {"constant", sizeof(cl_mem), &buffer, sizeof halves, &halves},
        {"local", 4 * sizeof(cl_int), NULL, sizeof squares, squares},
    };
    bool right = true;
    printf("Argument  arg_size  Answer\n");
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++)
        right = pass(context, queue, program, rows[i], NULL) && right;

    /* 3. Two kinds are optional. Ask first, and say what is left out. */
    struct row tenth = SCALAR(double, 0.1);
    if (device_has_extension(device, "cl_khr_fp64"))
        right = pass(context, queue, program, tenth, NULL) && right;
    else
        printf("Left out: double, as the device lacks cl_khr_fp64.\n");

    cl_bool has_images;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof has_images,
                             &has_images, NULL));
    if (has_images)
        right = pass_sampler(context, queue, program, &floats) && right;
    else
        printf("Left out: sampler, as the device has no images.\n");

    /* 4. Release. */
    CL_CHECK(clReleaseMemObject(buffer));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
