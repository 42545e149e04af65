/* The calls that take an operation, a predicate or a range, in bytes of input
 * per second. The results are all whole numbers or copies, and so are exact. */
#include "peers/jobs.h"

struct job {
    const struct job_problem *problem;
    const struct bench *bench;
    cl_mem values, keys, out, out_keys, written;
};

bool job_is_right(const struct job_problem *p, uint64_t written)
{
    bool counted = p->kind == SELECT_IF || p->kind == REDUCE_BY_KEY;
    return (!counted || written == p->written) &&
           same_uints("out", p->got, p->out, p->written) &&
           (p->kind != REDUCE_BY_KEY ||
            same_uints("out_keys", p->got_keys, p->out_keys, p->written));
}

/* How many bytes the job reads for each element. */
static size_t element_size(const struct job_problem *p)
{
    switch (p->kind) {
    case HISTOGRAM_OF_BYTES:
        return 1;
    case HISTOGRAM_OF_SHORTS:
        return 2;
    default:
        return p->kind == REDUCE_BY_KEY ? 8 : 4;
    }
}

static bool is_histogram(const struct job_problem *p)
{
    return p->kind == HISTOGRAM || p->kind == HISTOGRAM_OF_BYTES ||
           p->kind == HISTOGRAM_OF_SHORTS;
}

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->bench->queue, job->out);
    poison_buffer(job->bench->queue, job->out_keys);
    poison_buffer(job->bench->queue, job->written);
}

static void enqueue(void *data)
{
    const struct job *job = data;
    struct owb *owb = job->bench->owb;
    cl_command_queue queue = job->bench->queue;
    size_t count = job->problem->count;
    const cl_float zero = 0, half = 0.5f, one = 1;
    const cl_ushort no_bits = 0, all_bits = CL_USHRT_MAX;
    switch (job->problem->kind) {
    case REDUCE_WITH:
        OWB_CHECK(owb_reduce_with(owb, queue, OWB_UINT, "a ^ b", "0", count,
                                  job->values, 0, job->out, 0, 0, NULL, NULL));
        break;
    case SCAN_WITH:
        OWB_CHECK(owb_scan_with(owb, queue, OWB_UINT, OWB_INCLUSIVE, "a ^ b",
                                "0", count, job->values, 0, job->out, 0, 0,
                                NULL, NULL));
        break;
    case SELECT_IF:
        OWB_CHECK(owb_select_if(owb, queue, OWB_FLOAT, "x < p", &half, count,
                                job->values, 0, job->out, 0, job->written, 0, 0,
                                NULL, NULL));
        break;
    case REDUCE_BY_KEY:
        OWB_CHECK(owb_reduce_by_key(owb, queue, OWB_UINT, OWB_UINT, "a + b",
                                    "0", count, job->keys, 0, job->values, 0,
                                    job->out_keys, 0, job->out, 0, job->written,
                                    0, 0, NULL, NULL));
        break;
    case HISTOGRAM:
        OWB_CHECK(owb_histogram_range(
            owb, queue, OWB_FLOAT, &zero, &one, job->problem->parameter, count,
            job->values, 0, job->out, 0, 0, NULL, NULL));
        break;
    case HISTOGRAM_OF_BYTES:
    case HISTOGRAM_OF_SHORTS:
        OWB_CHECK(owb_histogram_range(
            owb, queue,
            element_size(job->problem) == 1 ? OWB_UCHAR : OWB_USHORT, &no_bits,
            &all_bits, job->problem->parameter, count, job->keys, 0, job->out,
            0, 0, NULL, NULL));
    }
}

static void fetch(const struct job *job, cl_mem buffer, void *host, size_t size)
{
    CL_CHECK(clEnqueueReadBuffer(job->bench->queue, buffer, CL_TRUE, 0, size,
                                 host, 0, NULL, NULL));
}

static bool is_right(void *data)
{
    const struct job *job = data;
    const struct job_problem *p = job->problem;
    cl_ulong written;
    fetch(job, job->out, p->got, p->room * sizeof(uint32_t));
    fetch(job, job->out_keys, p->got_keys, p->room * sizeof(uint32_t));
    fetch(job, job->written, &written, sizeof written);
    return job_is_right(p, written);
}

static void solve_on_host(struct job_problem *p)
{
    memset(p->out, 0, p->room * sizeof *p->out);
    p->written = p->kind == REDUCE_WITH ? 1
                 : is_histogram(p)      ? p->parameter
                                        : 0;
    for (size_t i = 0; i < p->count; i++) {
        float x;
        uint16_t bits;
        memcpy(&x, &p->values[i], sizeof x);
        switch (p->kind) {
        case REDUCE_WITH:
            p->out[0] ^= p->values[i];
            break;
        case SCAN_WITH:
            p->out[p->written++] = (i > 0 ? p->out[i - 1] : 0) ^ p->values[i];
            break;
        case SELECT_IF:
            if (x < 0.5f)
                p->out[p->written++] = p->values[i];
            break;
        case REDUCE_BY_KEY:
            if (i == 0 || p->keys[i] != p->keys[i - 1])
                p->out_keys[p->written++] = p->keys[i];
            p->out[p->written - 1] += p->values[i];
            break;
        case HISTOGRAM: /* exact, for a power of two */
            p->out[(size_t)(x * (float)p->parameter)]++;
            break;
        case HISTOGRAM_OF_BYTES:
            p->out[((const uint8_t *)p->keys)[i] * p->parameter >> 8]++;
            break;
        case HISTOGRAM_OF_SHORTS:
            memcpy(&bits, (const char *)p->keys + 2 * i, sizeof bits);
            p->out[bits * p->parameter >> 16]++;
        }
    }
}

static void race_job(const struct bench *bench, const char *name,
                     struct job_problem *p)
{
    solve_on_host(p);
    size_t size = p->count * sizeof(uint32_t),
           room = p->room * sizeof(uint32_t);
    struct job job = {.problem = p,
                      .bench = bench,
                      .values = bench_buffer(bench, p->values, size),
                      .keys = bench_buffer(bench, p->keys, size),
                      .out = bench_buffer(bench, NULL, room),
                      .out_keys = bench_buffer(bench, NULL, room),
                      .written = bench_buffer(bench, NULL, sizeof(cl_ulong))};
    struct race race = {.kernel = name,
                        .unit = "GB/s",
                        .work = (double)(element_size(p) * p->count) / 1e9,
                        .ours = {.job = &job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
#ifdef HAVE_cub
    if (bench->nvidia)
        add_peer(&race, jobs_cub(p));
#endif
    run_race(bench, &race);
    cl_mem all[] = {job.values, job.keys, job.out, job.out_keys, job.written};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        CL_CHECK(clReleaseMemObject(all[i]));
}

static void race_size(const struct bench *bench)
{
    enum { MOST_BINS = 16384 };
    static const struct {
        const char *name;
        enum job_kind kind;
        size_t parameter;
    } races[] = {{"jobs-reduce", REDUCE_WITH, 0},
                 {"jobs-scan", SCAN_WITH, 0},
                 {"jobs-select", SELECT_IF, 0},
                 {"jobs-by-key", REDUCE_BY_KEY, 4},
                 {"jobs-by-key-long", REDUCE_BY_KEY, 1000},
                 {"jobs-bins", HISTOGRAM, 256},
                 {"jobs-bins-many", HISTOGRAM, MOST_BINS},
                 {"jobs-bins-bytes", HISTOGRAM_OF_BYTES, 64},
                 {"jobs-bins-shorts", HISTOGRAM_OF_SHORTS, 256}};
    size_t count = bench->size.sides[0];
    size_t room = count > MOST_BINS ? count : MOST_BINS;
    if (!has_room(bench, 4.0 * (double)room, 40.0 * (double)room))
        return;
    uint32_t *words = allocate(room, 6 * sizeof *words), *keys = words + room;
    for (size_t i = 0; i < count; i++) {
        float x = (float)(random_bits() >> 8) * 0x1p-24f;
        memcpy(&words[i], &x, sizeof x);
    }
    struct job_problem p = {.count = count,
                            .room = room,
                            .values = words,
                            .keys = keys,
                            .out = words + 2 * room,
                            .out_keys = words + 3 * room,
                            .got = words + 4 * room,
                            .got_keys = words + 5 * room};
    memset(keys, 0, count * sizeof *keys);
    for (size_t r = 0; r < sizeof races / sizeof *races; r++) {
        p.kind = races[r].kind;
        p.parameter = races[r].parameter;
        for (size_t i = 1; p.kind == REDUCE_BY_KEY && i < count; i++)
            keys[i] = keys[i - 1] + (random_bits() % p.parameter == 0);
        for (size_t i = 0; element_size(&p) < sizeof *keys && i < count; i++)
            keys[i] = random_bits();
        race_job(bench, races[r].name, &p);
    }
    free(words);
}

int main(int argc, char **argv)
{
    struct benchmark jobs = {.name = "jobs",
                             .sides = 1,
                             .gpu_sizes = "2^16 2^20 2^24",
                             .cpu_sizes = "2^23",
                             .small_sizes = "2^14",
                             .race = race_size};
    return run_bench(argc, argv, &jobs);
}
