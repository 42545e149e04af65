/* The fused rung of lesson 40 in floats, from the lesson's own kernel file. A
 * size is HEADSxTOKENS, and the depth is 64. Only the two products count as
 * work, and the yardstick is the device's arithmetic peak. */
#include "support/bench.h"

#include "../../lessons/40-attention/reference.h"

enum { DEPTH = 64, KEYS = 32, OUT = 3 };

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem buffers[OUT + 1];
    size_t global[2], local[2];
    struct problem p;
};

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->buffers[OUT]);
}

static void enqueue(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernel, 2, NULL,
                                    job->global, job->local, 0, NULL, NULL));
}

static bool is_right(void *data)
{
    struct job *job = data;
    double error;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->buffers[OUT], CL_TRUE, 0,
                                 job->p.count * sizeof(cl_float),
                                 job->p.answers, 0, NULL, NULL));
    return check_answers(&job->p, /*halves*/ false, &error);
}

/* Build with the lesson's tiles, for groups of `most` or fewer. */
static void build_fused(const struct bench *bench, struct job *job, size_t most)
{
    cl_ulong room;
    CL_CHECK(clGetDeviceInfo(bench->device, CL_DEVICE_LOCAL_MEM_SIZE,
                             sizeof room, &room, NULL));
    cl_uint native;
    CL_CHECK(clGetDeviceInfo(bench->device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                             sizeof native, &native, NULL));
    size_t width = !bench->gpu && native == 16 ? 16 : 8;
    size_t team = 64 / width < most ? 64 / width : most;
    size_t teams = (room >= 46 << 10 ? 64 : 32) / width;
    teams = teams < most / team ? teams : most / team;
    char *options = format_string(
        "-cl-denorms-are-zero -D DEPTH=%d -D WIDTH=%zu -D TEAM=%zu "
        "-D TEAMS=%zu -D KEYS=%d -D HALVES=0",
        DEPTH, width, team, teams, KEYS);
    cl_program program =
        build_program(bench->context, bench->device,
                      "../../lessons/40-attention/attention.cl", options);
    free(options);
    cl_int status;
    job->kernel = clCreateKernel(program, "fused", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clReleaseProgram(program));

    job->local[0] = fit_group_size(job->kernel, bench->device, team * teams);
    job->local[1] = 1;
    job->global[0] = pieces_of(job->p.tokens, width * teams) * job->local[0];
    job->global[1] = job->p.heads;
    if (job->local[0] < team * teams) {
        CL_CHECK(clReleaseKernel(job->kernel));
        build_fused(bench, job, job->local[0]);
    }
}

static void race_size(const struct bench *bench)
{
    /* The work grows with the square, so time runs out long before memory. */
    size_t heads = bench->size.sides[0], tokens = bench->size.sides[1];
    double scores = (double)heads * (double)tokens * (double)tokens;
    int most = bench->gpu ? 35 : 27;
    if (heads > 4096 || scores > ldexp(1, most))
        die_usage("On this device attention takes HEADSxTOKENS with up to 4096 "
                  "heads and 2^%d scores, not %s.",
                  most, bench->size.text);
    double size = (double)heads * (double)tokens * DEPTH * sizeof(cl_float);
    if (!has_room(bench, size, 4 * size))
        return;

    struct job job = {.queue = bench->queue,
                      .p = make_problem(heads, tokens, DEPTH)};
    build_fused(bench, &job, 64);
    for (cl_uint b = 0; b <= OUT; b++) {
        job.buffers[b] =
            bench_buffer(bench, b < OUT ? job.p.inputs[b] : NULL, (size_t)size);
        CL_CHECK(
            clSetKernelArg(job.kernel, b, sizeof(cl_mem), &job.buffers[b]));
    }
    CL_CHECK(clSetKernelArg(job.kernel, 4, sizeof(cl_uint), &job.p.tokens));
    CL_CHECK(clSetKernelArg(job.kernel, 5, sizeof(cl_float), &job.p.scale));

    struct race race = {.kernel = "attention",
                        .unit = "GFLOP/s",
                        .work = operations(&job.p) / 1e9,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    add_peer(&race, arithmetic_peak(bench));
    run_race(bench, &race);

    CL_CHECK(clReleaseKernel(job.kernel));
    for (int b = 0; b <= OUT; b++)
        CL_CHECK(clReleaseMemObject(job.buffers[b]));
    free_problem(&job.p);
}

int main(int argc, char **argv)
{
    struct benchmark attention = {.name = "attention",
                                  .sides = 2,
                                  .gpu_sizes = "128x2048",
                                  .cpu_sizes = "4x2048",
                                  .small_sizes = "2x70",
                                  .race = race_size};
    return run_bench(argc, argv, &attention);
}
