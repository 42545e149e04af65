/* A square transpose, in bytes read and written per second. Its peer is the
 * driver's own copy of the same buffer. */
#include "support/bench.h"

#include "transpose/transpose.h"

struct job {
    struct transpose transpose;
    cl_command_queue queue;
    cl_mem in, out;
    size_t side, size;
    float *values, *result;
};

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->out);
}

static void enqueue_transpose(void *data)
{
    struct job *job = data;
    check_launch(transpose_enqueue(&job->transpose, job->queue, job->in,
                                   job->side, job->side, job->out));
}

static void enqueue_copy(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueCopyBuffer(job->queue, job->in, job->out, 0, 0, job->size,
                                 0, NULL, NULL));
}

static void read_result(struct job *job)
{
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->out, CL_TRUE, 0, job->size,
                                 job->result, 0, NULL, NULL));
}

/* In bands of rows, which is kinder to the host's cache. */
static bool is_transposed(void *data)
{
    enum { BAND = 16 }; /* divides every side that main chooses */
    struct job *job = data;
    read_result(job);
    size_t side = job->side;
    for (size_t top = 0; top < side; top += BAND)
        for (size_t x = 0; x < side; x++)
            for (size_t y = top; y < top + BAND; y++)
                if (job->result[x * side + y] != job->values[y * side + x])
                    return false;
    return true;
}

static bool is_copied(void *data)
{
    struct job *job = data;
    read_result(job);
    return memcmp(job->result, job->values, job->size) == 0;
}

int main(int argc, char **argv)
{
    struct bench bench = open_bench(argc, argv);
    size_t side = bench.small ? 144 : bench.gpu ? 16384 : 4096;
    struct job job = {.queue = bench.queue,
                      .side = side,
                      .size = side * side * sizeof(float),
                      .values = allocate(side * side, sizeof(float)),
                      .result = allocate(side * side, sizeof(float))};
    for (size_t i = 0; i < side * side; i++)
        job.values[i] = random_float(-1, 1);
    job.in = bench_buffer(&bench, job.values, job.size);
    job.out = bench_buffer(&bench, NULL, job.size);
    struct source source = read_library_source("transpose");
    check_create(transpose_create(&job.transpose, bench.context, bench.device,
                                  source.text, SHAPE_AUTO),
                 source);
    free_source(source);

    struct race race = {.kernel = "transpose",
                        .unit = "GB/s",
                        .work = 2 * (double)job.size / 1e9,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue_transpose,
                                 .is_right = is_transposed}};
    snprintf(race.size, sizeof race.size, "%zu^2", side);
    add_peer(&race, (struct contender){.name = "device copy",
                                       .job = &job,
                                       .reset = reset,
                                       .enqueue = enqueue_copy,
                                       .is_right = is_copied});
    run_race(&bench, &race);

    check_launch(transpose_release(&job.transpose));
    CL_CHECK(clReleaseMemObject(job.out));
    CL_CHECK(clReleaseMemObject(job.in));
    free(job.result);
    free(job.values);
    close_bench(&bench);
    return EXIT_SUCCESS;
}
