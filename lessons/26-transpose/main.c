/* Lesson 26: transpose a matrix at the speed of a copy. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ceil_div.h"
#include "ladder.h"
#include "owb_check.h"
#include "workbook.h"

static const char usage[] = "lesson [ROWS [COLUMNS]]   transpose a matrix";

enum { LONGEST_SIDE = 500000, TILE = 32, GROUP_HEIGHT = 8 };

struct job {
    cl_command_queue queue;
    cl_uint rows, columns;
    size_t count;
    cl_mem in, out;
    float *expected, *result;
    cl_kernel read_in_order, write_in_order, through_tile;
    size_t group[2];
    struct owb *owb;
};

/* Run `kernel` in a grid of `across` x `down` work-groups. */
static void launch(const struct job *job, cl_kernel kernel, size_t across,
                   size_t down)
{
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job->in));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &job->out));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_uint), &job->rows));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_uint), &job->columns));
    size_t global[] = {across * job->group[0], down * job->group[1]};
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, kernel, 2, NULL, global,
                                    job->group, 0, NULL, NULL));
}

/* A work-item for each value, laid out as the input is. */
static void run_read_in_order(void *data)
{
    const struct job *job = data;
    launch(job, job->read_in_order, ceil_div(job->columns, job->group[0]),
           ceil_div(job->rows, job->group[1]));
}

/* A work-item for each value, laid out as the output is. */
static void run_write_in_order(void *data)
{
    const struct job *job = data;
    launch(job, job->write_in_order, ceil_div(job->rows, job->group[0]),
           ceil_div(job->columns, job->group[1]));
}

/* A group for each tile. A tile is as wide and as high as the group is wide. */
static void launch_tiles(const struct job *job, cl_uint pitch)
{
    size_t side = job->group[0];
    CL_CHECK(clSetKernelArg(job->through_tile, 4, sizeof pitch, &pitch));
    launch(job, job->through_tile, ceil_div(job->columns, side),
           ceil_div(job->rows, side));
}

static void run_tile(void *job)
{
    launch_tiles(job, /*pitch*/ TILE);
}

static void run_padded_tile(void *job)
{
    launch_tiles(job, /*pitch*/ TILE + 1);
}

static void run_library(void *data)
{
    const struct job *job = data;
    OWB_CHECK(owb_transpose(job->owb, job->queue, OWB_FLOAT, job->rows,
                            job->columns, job->in, /*offset*/ 0, job->out,
                            /*offset*/ 0, /*wait list*/ 0, NULL,
                            /*event*/ NULL));
}

static void poison_output(void *data)
{
    const struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->out, &word, sizeof word, 0,
                                 job->count * sizeof word, 0, NULL, NULL));
}

static bool is_transposed(void *data)
{
    const struct job *job = data;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->out, CL_TRUE, 0,
                                 job->count * sizeof(float), job->result, 0,
                                 NULL, NULL));
    return close_floats("out", job->result, job->expected, job->count,
                        /*tolerance*/ 0);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, usage);
    cl_uint rows = 0, columns = 0;
    if (argc > 1)
        rows = columns = parse_number(argv[1], "ROWS", 1, LONGEST_SIDE);
    if (argc > 2)
        columns = parse_number(argv[2], "COLUMNS", 1, LONGEST_SIDE);
    cl_device_id device = choose_device();
    if (argc == 1) {
        columns = device_class(device) == CLASS_GPU ? 8192 : 2048;
        rows = (cl_uint)fit_job_size(device, columns, columns * sizeof(float));
    }
    require_room(device, /*buffers*/ 2, /*arrays*/ 3, rows,
                 columns * sizeof(float));
    printf("Transposing %u x %u floats\n", rows, columns);

    /* 1. Make a matrix, and transpose it on the host. */
    struct job job = {.rows = rows, .columns = columns};
    job.count = (size_t)rows * columns;
    float *values = allocate(job.count, sizeof(float));
    job.expected = allocate(job.count, sizeof(float));
    job.result = allocate(job.count, sizeof(float));
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++) {
            values[y * columns + x] = random_float(-1, 1);
            job.expected[x * rows + y] = values[y * columns + x];
        }

    /* 2. Create the buffers and kernels, and a group that all three allow. */
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    size_t size = job.count * sizeof(float);
    job.in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                            size, values, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    job.out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    cl_program program = build_program(context, device, "ladder.cl", NULL);
    job.read_in_order = clCreateKernel(program, "read_in_order", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    job.write_in_order = clCreateKernel(program, "write_in_order", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    job.through_tile = clCreateKernel(program, "through_tile", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    job.group[0] = TILE;
    job.group[1] = GROUP_HEIGHT;
    fit_group_shape(job.read_in_order, device, job.group);
    fit_group_shape(job.write_in_order, device, job.group);
    fit_group_shape(job.through_tile, device, job.group);

    /* 3. Open the library. It has a copy of transpose.cl built in, but we give
     *    it the file, so that you can edit that and run again. */
    OWB_CHECK(owb_create(&job.owb, context, device, /*flags*/ 0));
    struct source source = read_library_source("transpose");
    OWB_CHECK(owb_set_source(job.owb, "transpose", source.text));
    free_source(source);

    /* 4. Climb. Every byte is read once and written once. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_BANDWIDTH,
                            .work = 2 * (double)size,
                            .job = &job,
                            .reset = poison_output,
                            .is_right = is_transposed};
    climb(&ladder, "read in order", (struct gain){0}, run_read_in_order);
    climb(&ladder, "write in order", (struct gain){.gpu = 3, .cpu = 2},
          run_write_in_order);
    climb(&ladder, "tile in local memory", (struct gain){.gpu = 1.5, .cpu = 1},
          run_tile);
    climb(&ladder, "padded tile", (struct gain){.gpu = 1.5, .cpu = 1},
          run_padded_tile);
    climb(&ladder, "the library", (struct gain){.gpu = 1.2, .cpu = 8},
          run_library);
    bool right = finish_ladder(&ladder);

    /* 5. Release. */
    OWB_CHECK(owb_release(job.owb));
    CL_CHECK(clReleaseKernel(job.through_tile));
    CL_CHECK(clReleaseKernel(job.write_in_order));
    CL_CHECK(clReleaseKernel(job.read_in_order));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseMemObject(job.out));
    CL_CHECK(clReleaseMemObject(job.in));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    free(job.result);
    free(job.expected);
    free(values);
    return verdict(right);
}
