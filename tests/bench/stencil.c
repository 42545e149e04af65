/* Rungs of lesson 34, from the lesson's own kernel file. Each step counts
 * as one read and one write of the plate, and the peer is the driver's copy. */
#include "support/bench.h"

#include "plate.h"

/* As in the lesson. */
enum { STRIP = 8, TILE_WIDTH = 64, TILE_HEIGHT = 48, DEPTH = 4 };

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem in, out;
    cl_int rows, columns, steps;
    size_t size, global[2], local[2];
    float *start, *result;
};

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->out);
}

static void enqueue_steps(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernel, 2, NULL,
                                    job->global, job->local, 0, NULL, NULL));
}

static void enqueue_copy(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueCopyBuffer(job->queue, job->in, job->out, 0, 0, job->size,
                                 0, NULL, NULL));
}

static const float *fetch(struct job *job)
{
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->out, CL_TRUE, 0, job->size,
                                 job->result, 0, NULL, NULL));
    return job->result;
}

static bool has_flowed(void *data)
{
    struct job *job = data;
    return plate_is_right(fetch(job), job->rows, job->columns, job->steps);
}

static bool is_copied(void *data)
{
    struct job *job = data;
    return memcmp(fetch(job), job->start, job->size) == 0;
}

/* One step is a race for `strips`, or on a CPU for `whole_rows`. More are one
 * for `tiles`. */
static void race_steps(const struct bench *bench, struct job *job,
                       cl_program program, cl_int steps)
{
    bool tiled = steps > 1, by_rows = !tiled && !bench->gpu;
    const char *name = tiled ? "tiles" : by_rows ? "whole_rows" : "strips";
    cl_int status;
    job->steps = steps;
    job->kernel = clCreateKernel(program, name, &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clSetKernelArg(job->kernel, 0, sizeof(cl_mem), &job->in));
    CL_CHECK(clSetKernelArg(job->kernel, 1, sizeof(cl_mem), &job->out));
    CL_CHECK(clSetKernelArg(job->kernel, 2, sizeof(cl_int), &job->rows));
    CL_CHECK(clSetKernelArg(job->kernel, 3, sizeof(cl_int), &job->columns));
    if (tiled)
        CL_CHECK(clSetKernelArg(job->kernel, 4, sizeof steps, &steps));
    job->local[0] = by_rows ? 1 : TILE_WIDTH;
    job->local[1] = 4;
    fit_group_shape(job->kernel, bench->device, job->local);
    size_t wide = job->local[0], tall = job->local[1] * STRIP;
    if (tiled) {
        wide = TILE_WIDTH - 2 * steps;
        tall = TILE_HEIGHT - 2 * steps;
    } else if (by_rows) {
        wide = job->columns;
        tall = job->local[1];
    }
    job->global[0] = ceil_div(job->columns, wide) * job->local[0];
    job->global[1] = ceil_div(job->rows, tall) * job->local[1];

    double copy = 2 * (double)job->size / 1e9;
    struct race race = {.kernel = tiled ? "stencil-steps" : "stencil",
                        .unit = "GB/s",
                        .work = steps * copy,
                        .ours = {.job = job,
                                 .reset = reset,
                                 .enqueue = enqueue_steps,
                                 .is_right = has_flowed}};
    add_peer(&race, (struct contender){.name = "device copy",
                                       .job = job,
                                       .reset = reset,
                                       .enqueue = enqueue_copy,
                                       .is_right = is_copied,
                                       .work = copy});
    run_race(bench, &race);
    CL_CHECK(clReleaseKernel(job->kernel));
}

static void race_size(const struct bench *bench)
{
    size_t rows = bench->size.sides[0], columns = bench->size.sides[1];
    if (rows > 40000 || columns > 40000) /* the kernels index with an int */
        die_usage("stencil takes sides of up to 40000, not %s.",
                  bench->size.text);
    double size = (double)rows * (double)columns * sizeof(float);
    if (!has_room(bench, size, 2 * size))
        return;
    struct job job = {.queue = bench->queue,
                      .rows = (cl_int)rows,
                      .columns = (cl_int)columns,
                      .size = (size_t)size,
                      .result = allocate(rows * columns, sizeof(float))};
    job.start = exact_plate(job.rows, job.columns, 0, 0, job.rows);
    job.in = bench_buffer(bench, job.start, job.size);
    job.out = bench_buffer(bench, NULL, job.size);
    char *options = format_string(
        "-D RATE=%gf -D STRIP=%d -D TILE_WIDTH=%d -D TILE_HEIGHT=%d", RATE,
        STRIP, TILE_WIDTH, TILE_HEIGHT);
    cl_program program =
        build_program(bench->context, bench->device,
                      "../../lessons/34-stencil/heat.cl", options);
    free(options);

    race_steps(bench, &job, program, 1);
    race_steps(bench, &job, program, DEPTH);

    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseMemObject(job.out));
    CL_CHECK(clReleaseMemObject(job.in));
    free(job.result);
    free(job.start);
}

int main(int argc, char **argv)
{
    struct benchmark stencil = {.name = "stencil",
                                .sides = 2,
                                .gpu_sizes = "4001x3999 16384^2",
                                .cpu_sizes = "4096^2",
                                .small_sizes = "144x130",
                                .race = race_size};
    return run_bench(argc, argv, &stencil);
}
