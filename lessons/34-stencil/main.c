/* Lesson 34: heat flows through a plate, step after step. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ceil_div.h"
#include "ladder.h"
#include "options.h"
#include "plate.h"

enum { STRIP = 8, TILE_WIDTH = 64, TILE_HEIGHT = 48 }; /* in cells */
enum { DEPTH = 4 }; /* the most steps that a tile takes in one launch */

struct job {
    cl_device_id device;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel; /* the one in use */
    size_t local[2];
    size_t width, height; /* the cells of one of its groups */
    cl_mem now, next;
    cl_int rows, columns;
    size_t size;
    float *start, *result; /* on the host */
};

/* Change to a kernel whose work-items have `width` x `height` cells each. Its
 * groups are 64 x 4 if the device allows, or 1 x 4 if each has a whole row. */
static void use_kernel(struct job *job, const char *name, int width, int height)
{
    if (job->kernel)
        CL_CHECK(clReleaseKernel(job->kernel));
    cl_int status;
    job->kernel = clCreateKernel(job->program, name, &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clSetKernelArg(job->kernel, 2, sizeof(cl_int), &job->rows));
    CL_CHECK(clSetKernelArg(job->kernel, 3, sizeof(cl_int), &job->columns));
    job->local[0] = width < job->columns ? TILE_WIDTH : 1;
    job->local[1] = 4;
    fit_group_shape(job->kernel, job->device, job->local);
    job->width = job->local[0] * width;
    job->height = job->local[1] * height;
}

/* Go from `now` to `next`, with a group for every `width` x `height` cells.
 * Then the two buffers change places. */
static void launch(struct job *job, size_t width, size_t height)
{
    size_t global[] = {ceil_div(job->columns, width) * job->local[0],
                       ceil_div(job->rows, height) * job->local[1]};
    CL_CHECK(clSetKernelArg(job->kernel, 0, sizeof(cl_mem), &job->now));
    CL_CHECK(clSetKernelArg(job->kernel, 1, sizeof(cl_mem), &job->next));
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernel, 2, NULL, global,
                                    job->local, 0, NULL, NULL));
    cl_mem written = job->next;
    job->next = job->now;
    job->now = written;
}

static void advance(struct job *job, int steps)
{
    for (int step = 0; step < steps; step++)
        launch(job, job->width, job->height);
}

/* A tile's halo is as deep as its steps, and the group writes the rest. */
static void advance_tiles(struct job *job, int steps, int steps_per_launch)
{
    for (int to_do = steps; to_do > 0; to_do -= steps_per_launch) {
        cl_int halo = to_do < steps_per_launch ? to_do : steps_per_launch;
        CL_CHECK(clSetKernelArg(job->kernel, 4, sizeof halo, &halo));
        launch(job, TILE_WIDTH - 2 * halo, TILE_HEIGHT - 2 * halo);
    }
}

/* The rungs. Each takes DEPTH steps. */
static void run_steps(void *job)
{
    advance(job, DEPTH);
}

static void run_tiles(void *job)
{
    advance_tiles(job, DEPTH, /*steps per launch*/ 1);
}

static void run_temporal_blocking(void *job)
{
    advance_tiles(job, DEPTH, /*steps per launch*/ DEPTH);
}

static void restart(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueWriteBuffer(job->queue, job->now, CL_TRUE, 0, job->size,
                                  job->start, 0, NULL, NULL));
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->next, &word, sizeof word, 0,
                                 job->size, 0, NULL, NULL));
}

static const float *read_plate(struct job *job)
{
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->now, CL_TRUE, 0, job->size,
                                 job->result, 0, NULL, NULL));
    return job->result;
}

static bool check_rung(void *data)
{
    struct job *job = data;
    return plate_is_right(read_plate(job), job->rows, job->columns, DEPTH);
}

/* Draw the plate after 4 steps, 16, 64 and so on, and check the last. */
static bool simulate(struct job *job, int steps)
{
    bool cpu = device_class(job->device) == CLASS_CPU;
    use_kernel(job, cpu ? "whole_rows" : "tiles", cpu ? job->columns : 1, 1);
    restart(job);
    int done = 0;
    for (int frame = 4; done < steps; frame *= 4) {
        int until = frame < steps ? frame : steps;
        if (cpu)
            advance(job, until - done);
        else
            advance_tiles(job, until - done, DEPTH);
        done = until;
        draw_plate(read_plate(job), job->rows, job->columns, "plate", done);
    }
    print_checksum(job->result, job->size / sizeof(float), steps);
    return plate_is_right(job->result, job->rows, job->columns, steps);
}

int main(int argc, char **argv)
{
    struct options options = read_options(argc, argv);
    cl_device_id device = choose_device();
    choose_size(&options, device);
    struct job job = {
        .device = device, .rows = options.rows, .columns = options.columns};
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);

    /* 1. Make two buffers: the plate as it is, and as it will be. */
    job.size = (size_t)job.rows * job.columns * sizeof(float);
    job.start =
        exact_plate(job.rows, job.columns, /*steps*/ 0, /*first*/ 0, job.rows);
    job.result = allocate(1, job.size);
    job.now =
        clCreateBuffer(context, CL_MEM_READ_WRITE, job.size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    job.next =
        clCreateBuffer(context, CL_MEM_READ_WRITE, job.size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    /* 2. Build the kernels. */
    char *defines = format_string(
        "-D RATE=%gf -D STRIP=%d -D TILE_WIDTH=%d -D TILE_HEIGHT=%d", RATE,
        STRIP, TILE_WIDTH, TILE_HEIGHT);
    job.program = build_program(context, device, "heat.cl", defines);
    free(defines);

    /* 3. Climb the ladder. Each step counts as one copy of the plate. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_BANDWIDTH,
                            .work = DEPTH * 2 * (double)job.size,
                            .job = &job,
                            .reset = restart,
                            .is_right = check_rung};
    use_kernel(&job, "cells", /*width*/ 1, /*height*/ 1);
    climb(&ladder, "a cell each", (struct gain){0}, run_steps);
    use_kernel(&job, "strips", 1, STRIP);
    climb(&ladder, "a strip each", (struct gain){1.3, 1}, run_steps);
    use_kernel(&job, "tiles", 1, 1);
    climb(&ladder, "a tile, one step", (struct gain){0.8, 0.5}, run_tiles);
    climb(&ladder, "a tile, four steps", (struct gain){2.5, 1.5},
          run_temporal_blocking);
    use_kernel(&job, "whole_rows", job.columns, 1);
    climb(&ladder, "a row each", (struct gain){0.05, 10}, run_steps);
    bool right = finish_ladder(&ladder);

    /* 4. Simulate, with the kernel that suits the device. */
    if (right)
        right = simulate(&job, options.steps);

    /* 5. Release. */
    CL_CHECK(clReleaseKernel(job.kernel));
    CL_CHECK(clReleaseProgram(job.program));
    CL_CHECK(clReleaseMemObject(job.next));
    CL_CHECK(clReleaseMemObject(job.now));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    free(job.result);
    free(job.start);
    return verdict(right);
}
