/* The histogram of random bytes, and of equal ones, in bytes per second. */
#include "peers/histogram.h"

#include "histogram/histogram.h"

struct job {
    struct histogram_problem problem;
    struct histogram *histogram;
    cl_command_queue queue;
    cl_mem in, bins;
};

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->bins);
}

static void enqueue(void *data)
{
    struct job *job = data;
    check_launch(histogram_enqueue(job->histogram, job->queue, job->in,
                                   job->problem.count, job->bins));
}

static bool is_right(void *data)
{
    struct job *job = data;
    uint32_t got[HISTOGRAM_BINS];
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->bins, CL_TRUE, 0, sizeof got,
                                 got, 0, NULL, NULL));
    return same_uints("bins", got, job->problem.expected, HISTOGRAM_BINS);
}

static void race_on(const struct bench *bench, struct histogram *histogram,
                    bool equal)
{
    int power = bench->small ? 16 : bench->gpu ? 30 : 27;
    size_t count = (size_t)1 << power;
    uint32_t *words = allocate(count / 4, sizeof *words);
    for (size_t i = 0; i < count / 4; i++)
        words[i] = equal ? 0x2A2A2A2A : random_bits();
    const unsigned char *bytes = (const unsigned char *)words;

    struct job job = {
        .problem = {.bytes = bytes, .count = count},
        .histogram = histogram,
        .queue = bench->queue,
        .in = bench_buffer(bench, bytes, count),
        .bins = bench_buffer(bench, NULL, sizeof job.problem.expected)};
    for (size_t i = 0; i < count; i++)
        job.problem.expected[bytes[i]]++;

    struct race race = {.kernel = "histogram",
                        .unit = "GB/s",
                        .work = (double)count / 1e9,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    snprintf(race.size, sizeof race.size, "2^%d%s", power,
             equal ? "-equal" : "");
#ifdef HAVE_cub
    if (bench->nvidia)
        add_peer(&race, histogram_cub(&job.problem));
#endif
    run_race(bench, &race);

    CL_CHECK(clReleaseMemObject(job.bins));
    CL_CHECK(clReleaseMemObject(job.in));
    free(words);
}

int main(int argc, char **argv)
{
    struct bench bench = open_bench(argc, argv);
    struct histogram histogram;
    struct source source = read_library_source("histogram");
    check_create(histogram_create(&histogram, bench.context, bench.device,
                                  source.text, SHAPE_AUTO),
                 source);
    free_source(source);

    race_on(&bench, &histogram, /*equal*/ false);
    race_on(&bench, &histogram, /*equal*/ true);

    check_launch(histogram_release(&histogram));
    close_bench(&bench);
    return EXIT_SUCCESS;
}
