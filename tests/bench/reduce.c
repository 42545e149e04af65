/* The sum of random floats, and the position of the greatest, in bytes read per
 * second. */
#include "peers/reduce.h"

struct job {
    struct reduction problem;
    struct owb *owb;
    cl_command_queue queue;
    cl_mem in, result, position;
};

bool result_is_right(const struct reduction *problem, float value,
                     uint64_t position)
{
    if (problem->locate)
        return value == problem->expected && position == problem->position;
    return is_close(value, problem->expected, 1e-5);
}

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->queue, job->result);
    poison_buffer(job->queue, job->position);
}

static void enqueue(void *data)
{
    struct job *job = data;
    size_t count = job->problem.count;
    if (job->problem.locate)
        OWB_CHECK(owb_locate(job->owb, job->queue, OWB_FLOAT, OWB_MAX, count,
                             job->in, 0, job->result, 0, job->position, 0, 0,
                             NULL, NULL));
    else
        OWB_CHECK(owb_reduce(job->owb, job->queue, OWB_FLOAT, OWB_SUM, count,
                             job->in, 0, job->result, 0, 0, NULL, NULL));
}

static bool is_right(void *data)
{
    struct job *job = data;
    float value;
    cl_ulong position;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->result, CL_TRUE, 0,
                                 sizeof value, &value, 0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->position, CL_TRUE, 0,
                                 sizeof position, &position, 0, NULL, NULL));
    return result_is_right(&job->problem, value, position);
}

static void race_job(const struct bench *bench, struct job *job)
{
    const struct reduction *problem = &job->problem;
    struct race race = {.kernel = problem->locate ? "reduce-locate" : "reduce",
                        .unit = "GB/s",
                        .work = (double)(problem->count * sizeof(float)) / 1e9,
                        .ours = {.job = job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
#ifdef HAVE_cub
    if (bench->nvidia)
        add_peer(&race, reduce_cub(problem));
#endif
#ifdef HAVE_torch
    if (bench->nvidia && problem->locate)
        add_peer(&race, locate_torch(problem));
#endif
#ifdef HAVE_openmp
    if (!bench->gpu && !problem->locate)
        add_peer(&race, reduce_openmp(problem));
#endif
    run_race(bench, &race);
}

static void race_size(const struct bench *bench)
{
    size_t count = bench->size.sides[0], size = count * sizeof(float);
    if (!has_room(bench, (double)size, 2.0 * (double)size))
        return;
    float *values = allocate(count, sizeof *values);
    double sum = 0;
    size_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = random_float(0, 1);
        sum += values[i];
        if (values[i] > values[greatest])
            greatest = i;
    }

    struct job job = {.queue = bench->queue,
                      .owb = bench->owb,
                      .in = bench_buffer(bench, values, size),
                      .result = bench_buffer(bench, NULL, sizeof(float)),
                      .position = bench_buffer(bench, NULL, sizeof(cl_ulong))};
    job.problem = (struct reduction){values, count, .expected = sum};
    race_job(bench, &job);
    job.problem =
        (struct reduction){values, count, .locate = true,
                           .expected = values[greatest], .position = greatest};
    race_job(bench, &job);

    CL_CHECK(clReleaseMemObject(job.position));
    CL_CHECK(clReleaseMemObject(job.result));
    CL_CHECK(clReleaseMemObject(job.in));
    free(values);
}

int main(int argc, char **argv)
{
    struct benchmark reduce = {.name = "reduce",
                               .sides = 1,
                               .gpu_sizes = "2^16 2^20 2^24 30000000 2^28",
                               .cpu_sizes = "2^20 2^23 2^26",
                               .small_sizes = "2^16",
                               .race = race_size};
    return run_bench(argc, argv, &reduce);
}
