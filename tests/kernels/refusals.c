/* Calls that must be turned down, with the right status and nothing written. */
#include "support/cases.h"

enum { COUNT = 256, BYTES = 16384, MOST_ARRAYS = 5 };

enum job {
    SORT,
    PAIRS,
    REDUCE,
    LOCATE,
    SCAN,
    SELECT,
    HISTOGRAM,
    TRANSPOSE,
    REDUCE_WITH,
    SCAN_WITH,
    SELECT_IF,
    BY_KEY,
    RANGE,
    JOBS
};

/* What a job takes, and what it allows. */
enum trait {
    TYPE = 1,      /* an owb_type */
    NUMBERS = 2,   /* and calculates with it */
    CHOICE = 4,    /* an order, a reduction or a kind of scan */
    TEXT = 8,      /* OpenCL C */
    LIMITED = 16,  /* at most 2^32 - 1 elements */
    IN_PLACE = 32, /* its output may be its input */
    WITHIN = 64,   /* its output may lie in its input */
    RESULT = 128   /* it writes something even with no input */
};

/* How each job uses its arrays: it reads, writes, or does both. */
static const struct {
    const char *name, *uses;
    unsigned traits;
} jobs[] = {
    {"owb_sort", "b", TYPE | CHOICE | LIMITED},
    {"owb_sort_pairs", "bb", TYPE | CHOICE | LIMITED},
    {"owb_reduce", "rw", TYPE | NUMBERS | CHOICE | WITHIN | RESULT},
    {"owb_locate", "rww", TYPE | NUMBERS | CHOICE | RESULT},
    {"owb_scan", "rw", TYPE | NUMBERS | CHOICE | IN_PLACE},
    {"owb_select", "rrww", TYPE | LIMITED | RESULT},
    {"owb_histogram", "rb", LIMITED | RESULT},
    {"owb_transpose", "rw", TYPE},
    {"owb_reduce_with", "rw", TYPE | NUMBERS | TEXT | WITHIN | RESULT},
    {"owb_scan_with", "rw", TYPE | NUMBERS | CHOICE | TEXT | IN_PLACE},
    {"owb_select_if", "rww", TYPE | NUMBERS | TEXT | LIMITED | RESULT},
    {"owb_reduce_by_key", "rrwww", TYPE | NUMBERS | TEXT | LIMITED | RESULT},
    {"owb_histogram_range", "rb", TYPE | NUMBERS | LIMITED | RESULT}};

static bool has(enum job job, enum trait trait)
{
    return jobs[job].traits & trait;
}

struct request {
    enum job job;
    cl_command_queue queue;
    enum owb_type type;
    int choice; /* 1 is a valid order, reduction and kind of scan */
    const char *text;
    size_t count;
    cl_mem b[MOST_ARRAYS];
    size_t at[MOST_ARRAYS];
    cl_uint wait_count;
};

static cl_int ask(struct owb *owb, struct request r, cl_event *event)
{
    const cl_uint ends[] = {0, 1, 2}; /* rising, as any type */
    switch (r.job) {
    case SORT:
        return owb_sort(owb, r.queue, r.type, r.choice, r.count, r.b[0],
                        r.at[0], r.wait_count, NULL, event);
    case PAIRS:
        return owb_sort_pairs(owb, r.queue, OWB_UINT, r.type, r.choice, r.count,
                              r.b[0], r.at[0], r.b[1], r.at[1], r.wait_count,
                              NULL, event);
    case REDUCE:
        return owb_reduce(owb, r.queue, r.type, r.choice, r.count, r.b[0],
                          r.at[0], r.b[1], r.at[1], r.wait_count, NULL, event);
    case LOCATE:
        return owb_locate(owb, r.queue, r.type, r.choice, r.count, r.b[0],
                          r.at[0], r.b[1], r.at[1], r.b[2], r.at[2],
                          r.wait_count, NULL, event);
    case SCAN:
        return owb_scan(owb, r.queue, r.type, r.choice, r.count, r.b[0],
                        r.at[0], r.b[1], r.at[1], r.wait_count, NULL, event);
    case SELECT:
        return owb_select(owb, r.queue, r.type, r.count, r.b[0], r.at[0],
                          r.b[1], r.at[1], r.b[2], r.at[2], r.b[3], r.at[3],
                          r.wait_count, NULL, event);
    case HISTOGRAM:
        return owb_histogram(owb, r.queue, r.count, r.b[0], r.at[0], r.b[1],
                             r.at[1], r.wait_count, NULL, event);
    case REDUCE_WITH:
        return owb_reduce_with(owb, r.queue, r.type, r.text, "0", r.count,
                               r.b[0], r.at[0], r.b[1], r.at[1], r.wait_count,
                               NULL, event);
    case SCAN_WITH:
        return owb_scan_with(owb, r.queue, r.type, r.choice, "a + b", r.text,
                             r.count, r.b[0], r.at[0], r.b[1], r.at[1],
                             r.wait_count, NULL, event);
    case SELECT_IF:
        return owb_select_if(owb, r.queue, r.type, r.text, NULL, r.count,
                             r.b[0], r.at[0], r.b[1], r.at[1], r.b[2], r.at[2],
                             r.wait_count, NULL, event);
    case BY_KEY:
        return owb_reduce_by_key(owb, r.queue, r.type, r.type, r.text, "0",
                                 r.count, r.b[0], r.at[0], r.b[1], r.at[1],
                                 r.b[2], r.at[2], r.b[3], r.at[3], r.b[4],
                                 r.at[4], r.wait_count, NULL, event);
    case RANGE:
        return owb_histogram_range(owb, r.queue, r.type, &ends[0], &ends[1],
                                   COUNT, r.count, r.b[0], r.at[0], r.b[1],
                                   r.at[1], r.wait_count, NULL, event);
    default:
        return owb_transpose(owb, r.queue, r.type, 2, r.count, r.b[0], r.at[0],
                             r.b[1], r.at[1], r.wait_count, NULL, event);
    }
}

static void refused(struct way *way, struct request request, cl_int expected,
                    const char *what)
{
    cl_event event = NULL;
    cl_int status = ask(way->owb, request, &event);
    const char *name = jobs[request.job].name;
    expect(way->trial,
           status == expected && !event && strstr(owb_last_error(), name),
           "%s, given %s, returns %d: %s", name, what, status,
           owb_last_error());
}

static cl_mem make_buffer(cl_context context, cl_mem_flags flags, void *host)
{
    cl_int status;
    cl_mem buffer = clCreateBuffer(context, flags, BYTES, host, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    return buffer;
}

static cl_mem part_of(cl_mem buffer, size_t origin)
{
    cl_int status;
    cl_buffer_region region = {origin, BYTES - origin};
    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &region, &status);
    CL_CHECK_STATUS("clCreateSubBuffer", status);
    return part;
}

/* Try the request with `buffer` as array `i`, and release the buffer. */
static void refused_with(struct way *way, struct request request, size_t i,
                         cl_mem buffer, cl_int expected, const char *what)
{
    request.b[i] = buffer;
    refused(way, request, expected, what);
    if (buffer)
        CL_CHECK(clReleaseMemObject(buffer));
}

static void try_array(struct way *way, struct request good, size_t i,
                      cl_context foreign)
{
    cl_context context = way->trial->context;
    char use = jobs[good.job].uses[i];
    bool optional = good.job == BY_KEY && i >= 1 && i <= 3;
    if (!optional)
        refused_with(way, good, i, NULL, CL_INVALID_MEM_OBJECT, "no buffer");
    refused_with(way, good, i, make_buffer(foreign, 0, NULL),
                 CL_INVALID_CONTEXT, "another context's buffer");
    if (use != 'r')
        refused_with(way, good, i, make_buffer(context, CL_MEM_READ_ONLY, NULL),
                     CL_INVALID_OPERATION, "a read-only output");
    if (use != 'w')
        refused_with(way, good, i,
                     make_buffer(context, CL_MEM_WRITE_ONLY, NULL),
                     CL_INVALID_OPERATION, "a write-only input");
    struct request bad = good;
    bad.at[i] = 2 * BYTES;
    refused(way, bad, CL_INVALID_BUFFER_SIZE, "an offset past the end");
    bad.at[i] = SIZE_MAX;
    refused(way, bad, CL_INVALID_BUFFER_SIZE, "an offset that wraps around");
}

/* Array `i` is written, and array `other` comes before it. */
static void try_overlap(struct way *way, struct request good, size_t i,
                        size_t other)
{
    struct request bad = good;
    bad.b[i] = bad.b[other];
    bad.at[i] = has(good.job, IN_PLACE) ? COUNT - 1 : 0;
    if (!has(good.job, WITHIN))
        refused(way, bad, CL_MEM_COPY_OVERLAP, "one buffer twice");
    refused_with(way, good, i, part_of(good.b[other], 0), CL_MEM_COPY_OVERLAP,
                 "a buffer and its sub-buffer");

    refused_with(way, good, i, part_of(good.b[other], BYTES / 2),
                 CL_MEM_COPY_OVERLAP, "a buffer and a sub-buffer far along it");

    bad = good;
    bad.b[other] = part_of(good.b[i], 4096);
    refused_with(way, bad, i, part_of(good.b[i], BYTES / 2),
                 CL_MEM_COPY_OVERLAP,
                 "separate bytes of two sub-buffers that overlap");
    refused_with(way, bad, i, part_of(good.b[i], 4096), CL_MEM_COPY_OVERLAP,
                 "two sub-buffers for one place");
    CL_CHECK(clReleaseMemObject(bad.b[other]));

    static _Alignas(4096) char host[BYTES];
    cl_context context = way->trial->context;
    bad.b[other] = make_buffer(context, CL_MEM_USE_HOST_PTR, host);
    refused_with(way, bad, i, make_buffer(context, CL_MEM_USE_HOST_PTR, host),
                 CL_MEM_COPY_OVERLAP, "the same host memory twice");
    bad.at[i] = 4 * COUNT;
    refused_with(way, bad, i, make_buffer(context, CL_MEM_USE_HOST_PTR, host),
                 CL_MEM_COPY_OVERLAP, "separate bytes of the same host memory");
    CL_CHECK(clReleaseMemObject(bad.b[other]));
}

static void try_scalars(struct way *way, struct request good,
                        cl_command_queue foreign)
{
    enum job job = good.job;
    struct request bad = good;
    bad.count = 2 * BYTES;
    refused(way, bad, CL_INVALID_BUFFER_SIZE, "a count past the end");
    bad.count = SIZE_MAX / 2 + 2;
    refused(way, bad,
            has(job, LIMITED) && bad.count > CL_UINT_MAX
                ? CL_INVALID_VALUE
                : CL_INVALID_BUFFER_SIZE,
            "a count whose bytes overflow");
    bad = good;
    bad.type = OWB_HALF + 1;
    if (has(job, TYPE))
        refused(way, bad, CL_INVALID_VALUE, "an unknown type");
    bad.type = OWB_USHORT;
    if (has(job, TYPE) && job != RANGE)
        refused(way, bad, CL_INVALID_VALUE, "a narrow type");
    bad.type = OWB_DOUBLE;
    if (has(job, NUMBERS) && !way->has_double)
        refused(way, bad, CL_INVALID_OPERATION, "doubles on a device without");
    bad = good;
    bad.choice = job == LOCATE ? OWB_SUM : 3;
    if (has(job, CHOICE))
        refused(way, bad, CL_INVALID_VALUE, "an unknown choice");
    if (has(job, TEXT)) {
        bad = good;
        bad.text = NULL;
        refused(way, bad, CL_INVALID_VALUE, "no text");
        bad.text = " \n";
        refused(way, bad, CL_INVALID_VALUE, "a blank text");
    }
    bad = good;
    bad.wait_count = 1;
    refused(way, bad, CL_INVALID_EVENT_WAIT_LIST, "a count but no wait list");
    bad = good;
    bad.queue = foreign;
    refused(way, bad, CL_INVALID_CONTEXT, "another context's queue");
}

static void test(struct way *way)
{
    struct trial *trial = way->trial;
    cl_int status;
    cl_context foreign =
        clCreateContext(NULL, 1, &trial->device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue foreign_queue =
        clCreateCommandQueue(foreign, trial->device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    struct request good = {.queue = trial->queue,
                           .type = OWB_UINT,
                           .choice = 1,
                           .text = "0",
                           .count = COUNT};
    for (size_t i = 0; i < MOST_ARRAYS; i++)
        good.b[i] = guarded_buffer(trial, NULL, BYTES);

    for (good.job = SORT; good.job < JOBS; good.job++) {
        try_scalars(way, good, foreign_queue);
        const char *uses = jobs[good.job].uses;
        for (size_t i = 0; uses[i]; i++) {
            try_array(way, good, i, foreign);
            for (size_t other = 0; other < i && uses[i] != 'r'; other++)
                try_overlap(way, good, i, other);
        }
    }
    static char untouched[BYTES], got[BYTES];
    poison(untouched, BYTES);
    for (size_t i = 0; i < MOST_ARRAYS; i++)
        expect(trial,
               read_and_release(trial, good.b[i], got, BYTES) &&
                   same_bytes("array", got, untouched, BYTES),
               "a refused call writes nothing");

    /* Only what holds a result of its own needs a buffer when there is no
     * input. */
    for (enum job job = SORT; job < JOBS; job++) {
        struct request empty = {.job = job,
                                .queue = trial->queue,
                                .type = OWB_FLOAT,
                                .choice = 1,
                                .text = "0"};
        cl_int wanted = has(job, RESULT) ? CL_INVALID_MEM_OBJECT : CL_SUCCESS;
        expect(trial, ask(way->owb, empty, NULL) == wanted, "%s of nothing",
               jobs[job].name);
    }

    struct owb *none = way->owb;
    expect(trial,
           owb_create(&none, trial->context, trial->device,
                      OWB_GPU_SHAPE | OWB_CPU_SHAPE) == CL_INVALID_VALUE &&
               !none && ask(none, good, NULL) == CL_INVALID_VALUE,
           "two shapes at once give no handle, which is refused in turn");
    CL_CHECK(clReleaseCommandQueue(foreign_queue));
    CL_CHECK(clReleaseContext(foreign));
}

int main(int argc, char **argv)
{
    return try_each_way("refusals", argc, argv, test);
}
