/* The prefix sum of random uints, in bytes of input and output per second. */
#include "peers/scan.h"

#include "scan/scan.h"

struct job {
    const struct scan_problem *problem;
    struct scan scan;
    cl_command_queue queue;
    cl_mem in, out;
};

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->out);
}

static void enqueue(void *data)
{
    struct job *job = data;
    check_launch(scan_enqueue(&job->scan, job->queue, job->in,
                              job->problem->count, job->out));
}

static bool is_right(void *data)
{
    struct job *job = data;
    const struct scan_problem *problem = job->problem;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->out, CL_TRUE, 0,
                                 problem->count * sizeof(uint32_t),
                                 problem->got, 0, NULL, NULL));
    return same_uints("out", problem->got, problem->expected, problem->count);
}

int main(int argc, char **argv)
{
    struct bench bench = open_bench(argc, argv);
    int power = bench.small ? 16 : bench.gpu ? 28 : 25;
    size_t count = (size_t)1 << power, size = count * sizeof(uint32_t);
    uint32_t *values = allocate(count, sizeof *values);
    uint32_t *expected = allocate(count, sizeof *expected), sum = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = random_bits();
        expected[i] = sum;
        sum += values[i];
    }
    struct scan_problem problem = {.values = values,
                                   .expected = expected,
                                   .got = allocate(count, sizeof(uint32_t)),
                                   .count = count};

    struct job job = {.problem = &problem,
                      .queue = bench.queue,
                      .in = bench_buffer(&bench, values, size),
                      .out = bench_buffer(&bench, NULL, size)};
    struct source source = read_library_source("scan");
    check_create(scan_create(&job.scan, bench.context, bench.device,
                             source.text, SHAPE_AUTO),
                 source);
    free_source(source);

    struct race race = {.kernel = "scan",
                        .unit = "GB/s",
                        .work = 2 * (double)size / 1e9,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    snprintf(race.size, sizeof race.size, "2^%d", power);
#ifdef HAVE_cub
    if (bench.nvidia)
        add_peer(&race, scan_cub(&problem));
#endif
    run_race(&bench, &race);

    check_launch(scan_release(&job.scan));
    CL_CHECK(clReleaseMemObject(job.out));
    CL_CHECK(clReleaseMemObject(job.in));
    free(problem.got);
    free(expected);
    free(values);
    close_bench(&bench);
    return EXIT_SUCCESS;
}
