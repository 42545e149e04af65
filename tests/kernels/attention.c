/* owb_attention against its definition in double. */
#include "support/attention.h"
#include "support/model.h"

#include <CL/cl_half.h>

enum { LONG = 1 << 16 }; /* past that many tokens, only a sample is checked */

/* Each of these is a program to build, so only a wide run takes more than the
 * first two, which have each choice once. */
static const struct variant {
    size_t depth;
    bool halves, causal, aligned;
} variants[] = {{64, false, true, true},   {128, true, false, false},
                {32, false, false, false}, {64, false, false, true},
                {64, true, true, true},    {128, false, true, false},
                {96, true, true, false},   {128, true, false, true}};

/* For the tensor cores. The first two have each order of chunks, and each
 * number of blocks. */
static const struct variant tensor_variants[] = {
    {64, true, true, true},  {96, true, false, true}, {32, true, false, true},
    {128, true, true, true}, {64, true, false, true}, {128, true, false, true},
    {32, true, true, true},  {96, true, true, true}};

/* Those whose queries an H100 parks in local memory, if the job is large. */
static const struct variant deep_variants[] = {{128, true, false, true},
                                               {96, true, false, true}};

/* Multiples of 2^-10 from `low` to 1, which a half holds exactly. */
static float *random_inputs(size_t count, int low)
{
    float *numbers = allocate(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        numbers[i] = (float)random_int(1024 * low, 1024) / 1024;
    return numbers;
}

/* Make the array again until its offset is of the kind that is wanted. */
static struct array place(const struct way *way, struct variant variant,
                          const float *numbers, size_t count)
{
    cl_half *halves = allocate(count, sizeof *halves);
    for (size_t i = 0; numbers && i < count; i++)
        halves[i] = cl_half_from_float(numbers[i], CL_HALF_RTE);
    const void *host = numbers && variant.halves ? (void *)halves : numbers;
    size_t size = variant.halves ? sizeof(cl_half) : sizeof(cl_float);
    struct array array = make_array(way, host, count, size);
    while (variant.aligned ? array.offset % 8 != 0 : array.offset % 4 == 0) {
        CL_CHECK(clReleaseMemObject(array.buffer));
        array = make_array(way, host, count, size);
    }
    free(halves);
    return array;
}

static bool take_answers(const struct way *way, struct array out, float *got)
{
    if (out.size == sizeof(cl_float))
        return take_array(way, out, got);
    cl_half *halves = allocate(out.count, sizeof *halves);
    bool untouched = take_array(way, out, halves);
    /* Some versions of cl_half_to_float overflow an int with the sign. */
    for (size_t i = 0; i < out.count; i++)
        got[i] = cl_half_to_float(halves[i] & 0x7FFF) *
                 (halves[i] & 0x8000 ? -1.0f : 1.0f);
    free(halves);
    return untouched;
}

static void try_case(struct way *way, struct variant variant, size_t heads,
                     size_t tokens)
{
    /* With the largest, exp of a score is no float. With the last, all scores
     * of positive inputs lie far below 0. */
    static const float scales[] = {0, 0.125f, 1, 16, -16};
    struct attention a = {.heads = heads,
                          .tokens = tokens,
                          .depth = variant.depth,
                          .scale = scales[random_int(0, 4)],
                          .causal = variant.causal};
    size_t rows = heads * tokens, count = rows * a.depth;
    int low = random_int(-1, 0);
    /* The longest sums go furthest astray if their terms are all positive. */
    bool is_long = tokens > LONG;
    if (is_long) {
        low = 0;
        a.scale = 0;
    }
    a.q = random_inputs(count, low);
    a.k = random_inputs(count, low);
    a.v = random_inputs(count, low);
    struct array q = place(way, variant, a.q, count);
    struct array k = place(way, variant, a.k, count);
    struct array v = place(way, variant, a.v, count);
    struct array out = place(way, variant, NULL, count);
    await(way, owb_attention(way->owb, any_queue(way),
                             variant.halves ? OWB_HALVES : OWB_FLOATS,
                             a.causal ? OWB_CAUSAL : OWB_NO_MASK, heads, tokens,
                             a.depth, a.scale, q.buffer, q.offset, k.buffer,
                             k.offset, v.buffer, v.offset, out.buffer,
                             out.offset, 0, NULL, &way->done));

    /* A score's rounding error grows with it, and passes to its weight. */
    double tolerance = 1e-5 + 2e-7 * fabsf(a.scale) * (double)a.depth;
    if (variant.halves)
        tolerance += 0x1p-12;
    /* Tensor cores take the weights as halves too. */
    if (variant.halves && way->owb->capability >= 8)
        tolerance += 0x1p-11;
    float *got = allocate(count, sizeof *got);
    bool right = take_answers(way, out, got);
    for (size_t row = 0; row < rows && right; row += is_long ? LONG : 1)
        right = attention_error(&a, row, got + row * a.depth) <= tolerance;
    expect(way->trial, right, "%s, %zu x %zu x %zu %s, scale %g, causal %d",
           way->name, heads, tokens, a.depth,
           variant.halves ? "halves" : "floats", a.scale, a.causal);

    CL_CHECK(clReleaseMemObject(v.buffer));
    CL_CHECK(clReleaseMemObject(k.buffer));
    CL_CHECK(clReleaseMemObject(q.buffer));
    free(got);
    free(a.v);
    free(a.k);
    free(a.q);
}

static void try_refusals(struct way *way)
{
    cl_mem in = guarded_buffer(way->trial, NULL, 4096);
    cl_mem out = guarded_buffer(way->trial, NULL, 4096);
    const struct {
        const char *what;
        int precision, mask;
        size_t heads, tokens, depth;
        cl_mem out;
        cl_int status;
    } cases[] = {
        {"no such precision", 2, 0, 1, 4, 64, out, CL_INVALID_VALUE},
        {"no such mask", 0, -1, 1, 4, 64, out, CL_INVALID_VALUE},
        {"a depth of 0", 0, 0, 1, 4, 0, out, CL_INVALID_VALUE},
        {"a depth of 48", 0, 0, 1, 4, 48, out, CL_INVALID_VALUE},
        {"a depth of 160", 0, 0, 1, 4, 160, out, CL_INVALID_VALUE},
        {"too many tokens", 0, 0, 1, (1 << 20) + 1, 64, out, CL_INVALID_VALUE},
        {"a count that wraps", 0, 0, SIZE_MAX / 4 + 1, 4, 64, out,
         CL_INVALID_VALUE},
        {"short arrays", 0, 0, 3, 100, 64, out, CL_INVALID_BUFFER_SIZE},
        {"out over an input", 0, 0, 1, 4, 64, in, CL_MEM_COPY_OVERLAP},
        {"no heads", 0, 0, 0, 4, 64, NULL, CL_SUCCESS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cl_int status = owb_attention(
            way->owb, way->trial->queue, cases[i].precision, cases[i].mask,
            cases[i].heads, cases[i].tokens, cases[i].depth, 1, in, 0, in, 0,
            in, 0, cases[i].out, 0, 0, NULL, NULL);
        expect(way->trial, status == cases[i].status, "%s", cases[i].what);
    }
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
}

static void try_variant(struct way *way, struct variant variant)
{
    bool small = way->trial->small;
    for (int i = 0; i < (small ? 3 : 16); i++) {
        size_t heads = small ? 1 + (size_t)i / 2 : awkward_size(4);
        try_case(way, variant, heads, case_size(i, small ? 67 : 300));
    }
}

static void try_tensor_cores(struct way *way, size_t count)
{
    for (size_t n = 0; n < count; n++) {
        try_variant(way, tensor_variants[n]);
        expect(way->trial,
               strstr(way->owb->programs->recipe.options, "BLOCKS") != NULL,
               "%s did not use tensor cores, after: %s", way->name,
               owb_last_error());
    }
}

/* With one compute unit, any job is large enough to have its queries parked. */
static void try_parking(struct way *way, struct variant variant)
{
    cl_uint units = way->owb->compute_units;
    way->owb->compute_units = 1;
    try_variant(way, variant);
    expect(way->trial,
           strstr(way->owb->programs->recipe.options, "PARKED=1") != NULL,
           "%s did not park its queries, after: %s", way->name,
           owb_last_error());
    way->owb->compute_units = units;
}

static bool open_attention_model(struct way *model, const struct way *real,
                                 cl_uint capability)
{
    if (!real->gpu || !(real->flags & OWB_PORTABLE) ||
        !open_model(model, real, "attention on tensor cores", capability, 0))
        return false;
    use_model(model, "hgemm", NULL, NULL);
    use_model(model, "attention", NULL, NULL);
    return true;
}

static void test(struct way *way)
{
    try_refusals(way);
    bool wide = way->trial->wide;
    size_t tensor_count = sizeof tensor_variants / sizeof *tensor_variants;
    if (way->owb->capability >= 8) {
        try_tensor_cores(way, tensor_count);
        try_case(way, tensor_variants[2], 1, 1 << 19);
    }
    for (size_t n = 0; n < 2 && way->owb->capability == 9; n++)
        try_parking(way, deep_variants[n]);
    for (size_t n = 0; n < (wide ? sizeof variants / sizeof *variants : 2); n++)
        try_variant(way, variants[n]);

    struct way model;
    if (open_attention_model(&model, way, 8)) {
        try_tensor_cores(&model, wide ? 4 : 2);
        OWB_CHECK(owb_release(model.owb));
    }
    if (!way->trial->small && open_attention_model(&model, way, 9)) {
        for (size_t n = 0; n <= wide; n++)
            try_parking(&model, deep_variants[n]);
        OWB_CHECK(owb_release(model.owb));
    }
}

int main(int argc, char **argv)
{
    return try_each_way("attention", argc, argv, test);
}
