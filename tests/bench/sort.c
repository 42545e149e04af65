/* The sort of random uints, in keys per second. */
#include "peers/sort.h"

#include "sort/sort.h"

struct job {
    const struct sort_problem *problem;
    struct sort sort;
    cl_command_queue queue;
    cl_mem unsorted, keys;
    size_t size;
};

/* Sort by one byte of the keys. Four of these give the expected result far
 * sooner than qsort, which would take most of a minute. */
static void host_pass(const uint32_t *in, uint32_t *out, size_t count,
                      int shift)
{
    size_t next[256 + 1] = {0};
    for (size_t i = 0; i < count; i++)
        next[(in[i] >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < count; i++)
        out[next[in[i] >> shift & 255]++] = in[i];
}

static void reset(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueCopyBuffer(job->queue, job->unsorted, job->keys, 0, 0,
                                 job->size, 0, NULL, NULL));
}

static void enqueue(void *data)
{
    struct job *job = data;
    check_launch(
        sort_enqueue(&job->sort, job->queue, job->keys, job->problem->count));
}

static bool is_right(void *data)
{
    struct job *job = data;
    const struct sort_problem *problem = job->problem;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->keys, CL_TRUE, 0, job->size,
                                 problem->got, 0, NULL, NULL));
    return same_uints("keys", problem->got, problem->expected, problem->count);
}

int main(int argc, char **argv)
{
    struct bench bench = open_bench(argc, argv);
    int power = bench.small ? 16 : bench.gpu ? 28 : 24;
    size_t count = (size_t)1 << power, size = count * sizeof(uint32_t);
    uint32_t *keys = allocate(count, sizeof *keys);
    uint32_t *expected = allocate(count, sizeof *expected);
    uint32_t *spare = allocate(count, sizeof *spare);
    for (size_t i = 0; i < count; i++)
        keys[i] = random_bits();
    host_pass(keys, spare, count, 0);
    host_pass(spare, expected, count, 8);
    host_pass(expected, spare, count, 16);
    host_pass(spare, expected, count, 24);
    struct sort_problem problem = {
        .keys = keys, .expected = expected, .got = spare, .count = count};

    struct job job = {.problem = &problem,
                      .queue = bench.queue,
                      .unsorted = bench_buffer(&bench, keys, size),
                      .keys = bench_buffer(&bench, NULL, size),
                      .size = size};
    struct source source = read_library_source("sort");
    check_create(sort_create(&job.sort, bench.context, bench.device,
                             source.text, SHAPE_AUTO),
                 source);
    free_source(source);

    struct race race = {.kernel = "sort",
                        .unit = "Gkeys/s",
                        .work = (double)count / 1e9,
                        .in_place = true,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    snprintf(race.size, sizeof race.size, "2^%d", power);
#ifdef HAVE_cub
    if (bench.nvidia)
        add_peer(&race, sort_cub(&problem));
#endif
    run_race(&bench, &race);

    check_launch(sort_release(&job.sort));
    CL_CHECK(clReleaseMemObject(job.keys));
    CL_CHECK(clReleaseMemObject(job.unsorted));
    free(spare);
    free(expected);
    free(keys);
    close_bench(&bench);
    return EXIT_SUCCESS;
}
