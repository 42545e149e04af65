/* The sum of random floats, in bytes read per second. */
#include "peers/reduce.h"

#include "reduce/reduce.h"

struct job {
    const struct sum_problem *problem;
    struct reduce reduce;
    cl_command_queue queue;
    cl_mem in, sum;
};

bool sum_is_right(const struct sum_problem *problem, float sum)
{
    return is_close(sum, problem->expected, 1e-5);
}

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->sum);
}

static void enqueue(void *data)
{
    struct job *job = data;
    check_launch(reduce_enqueue(&job->reduce, job->queue, job->in,
                                job->problem->count, job->sum));
}

static bool is_right(void *data)
{
    struct job *job = data;
    float sum;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->sum, CL_TRUE, 0, sizeof sum,
                                 &sum, 0, NULL, NULL));
    return sum_is_right(job->problem, sum);
}

int main(int argc, char **argv)
{
    struct bench bench = open_bench(argc, argv);
    int power = bench.small ? 16 : bench.gpu ? 28 : 26;
    size_t count = (size_t)1 << power, size = count * sizeof(float);
    float *values = allocate(count, sizeof *values);
    struct sum_problem problem = {.values = values, .count = count};
    for (size_t i = 0; i < count; i++) {
        values[i] = random_float(0, 1);
        problem.expected += values[i];
    }

    struct job job = {.problem = &problem,
                      .queue = bench.queue,
                      .in = bench_buffer(&bench, values, size),
                      .sum = bench_buffer(&bench, NULL, sizeof(float))};
    struct source source = read_library_source("reduce");
    check_create(reduce_create(&job.reduce, bench.context, bench.device,
                               source.text, SHAPE_AUTO),
                 source);
    free_source(source);

    struct race race = {.kernel = "reduce",
                        .unit = "GB/s",
                        .work = (double)size / 1e9,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    snprintf(race.size, sizeof race.size, "2^%d", power);
#ifdef HAVE_cub
    if (bench.nvidia)
        add_peer(&race, reduce_cub(&problem));
#endif
#ifdef HAVE_openmp
    if (!bench.gpu)
        add_peer(&race, reduce_openmp(&problem));
#endif
    run_race(&bench, &race);

    check_launch(reduce_release(&job.reduce));
    CL_CHECK(clReleaseMemObject(job.sum));
    CL_CHECK(clReleaseMemObject(job.in));
    free(values);
    close_bench(&bench);
    return EXIT_SUCCESS;
}
