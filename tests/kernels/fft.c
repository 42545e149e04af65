/* owb_fft and owb_fft_2d against a transform in double. */
#include "core/core.h"
#include "support/cases.h"
#include "support/fourier.h"

static cl_float2 *random_points(size_t count)
{
    cl_float2 *points = allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (cl_float2){{random_float(-1, 1), random_float(-1, 1)}};
    return points;
}

static void try_reference(struct trial *trial, bool inverse)
{
    enum { ROWS = 6, COLUMNS = 44, COUNT = ROWS * COLUMNS };
    cl_float2 *in = random_points(COUNT), sums[COUNT];
    for (int k = 0; k < COUNT; k++) {
        double re = 0, im = 0;
        for (int j = 0; j < COUNT; j++) {
            int down = j / COLUMNS * (k / COLUMNS), along = j * k % COLUMNS;
            double angle = (inverse ? TWO_PI : -TWO_PI) *
                           ((double)down / ROWS + (double)along / COLUMNS);
            re += in[j].s[0] * cos(angle) - in[j].s[1] * sin(angle);
            im += in[j].s[0] * sin(angle) + in[j].s[1] * cos(angle);
        }
        double scale = inverse ? 1.0 / COUNT : 1;
        sums[k] = (cl_float2){{(float)(re * scale), (float)(im * scale)}};
    }
    cl_double2 *exact = exact_transform(in, ROWS, COLUMNS, 1, inverse);
    expect(trial, transform_error(sums, exact, COUNT) < 1e-7, "the reference");
    free(exact);
    free(in);
}

static void try_transform(struct way *way, size_t rows, size_t columns,
                          size_t batch, bool inverse, bool in_place)
{
    size_t count = rows * columns * batch;
    cl_float2 *values = random_points(count), *got = random_points(count);
    cl_double2 *exact = exact_transform(values, rows, columns, batch, inverse);
    struct array in = make_array(way, values, count, sizeof *values);
    struct array out =
        in_place ? in : make_array(way, NULL, count, sizeof *values);
    enum owb_direction direction = inverse ? OWB_INVERSE : OWB_FORWARD;
    if (rows == 1)
        await(way, owb_fft(way->owb, any_queue(way), direction, columns, batch,
                           in.buffer, in.offset, out.buffer, out.offset, 0,
                           NULL, &way->done));
    else
        await(way, owb_fft_2d(way->owb, any_queue(way), direction, rows,
                              columns, batch, in.buffer, in.offset, out.buffer,
                              out.offset, 0, NULL, &way->done));
    bool right = take_array(way, out, got);
    right &= in_place || array_is(way, in, "in", values);
    double error = transform_error(got, exact, count);
    expect(way->trial, right && error < 1e-6,
           "%s, %zu of %zu x %zu, %s%s: an error of %g", way->name, batch, rows,
           columns, inverse ? "inverse" : "forward",
           in_place ? " in place" : "", error);
    free(exact);
    free(got);
    free(values);
}

static void try_shape(struct way *way, size_t rows, size_t columns)
{
    size_t most = (way->trial->small ? 300 : 50000) / (rows * columns) + 1;
    bool inverse = random_bits() % 2;
    try_transform(way, rows, columns, most, inverse, false);
    try_transform(way, rows, columns, awkward_size(most), !inverse, true);
}

static void try_refusals(struct way *way)
{
    struct array array = make_array(way, NULL, 256, sizeof(cl_float2));
    const struct {
        const char *what;
        size_t rows, columns, batch, out_offset;
        int direction;
        cl_int status;
    } cases[] = {
        {"a vast rough length", 1, (1 << 30) + 1, 0, 64, 0, CL_INVALID_VALUE},
        {"no rows", 0, 4, 1, 64, 0, CL_INVALID_VALUE},
        {"no points", 1, 0, 1, 64, 0, CL_INVALID_VALUE},
        {"a third direction", 1, 8, 1, 64, 2, CL_INVALID_VALUE},
        {"a short buffer", 32, 32, 1, 0, 0, CL_INVALID_BUFFER_SIZE},
        {"overflow", 4, 4, SIZE_MAX / 16 + 2, 0, 0, CL_INVALID_BUFFER_SIZE},
        {"a shift by one", 1, 8, 1, 1, 0, CL_MEM_COPY_OVERLAP},
        {"an empty batch", 1, 8, 0, 1, 0, CL_SUCCESS}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(way->trial,
               owb_fft_2d(way->owb, way->trial->queue, cases[i].direction,
                          cases[i].rows, cases[i].columns, cases[i].batch,
                          array.buffer, 0, array.buffer, cases[i].out_offset, 0,
                          NULL, NULL) == cases[i].status,
               "%s", cases[i].what);
    CL_CHECK(clReleaseMemObject(array.buffer));
}

/* A length up to `most` with no prime factor above 7. */
static size_t smooth_length(size_t most)
{
    static const size_t primes[] = {2, 2, 3, 3, 5, 7};
    size_t length = 1, least = awkward_size(most / 7);
    while (length <= least)
        length *= primes[random_bits() % 6];
    return length;
}

static void try_any_lengths(struct way *way)
{
    bool small = way->trial->small;
    /* Every radix of a narrow step, the most steps, and long rows. */
    static const size_t lengths[] = {3,    7,    11,   90,   168,
                                     3125, 3600, 4375, 12600};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        try_shape(way, 1, lengths[i]);
    /* Every wide step, in rows that fill an H100's local memory. */
    static const size_t longest[] = {12500, 13122, 17280, 18522, 20000, 21952};
    for (size_t i = 0; i < (small ? 1 : sizeof longest / sizeof *longest); i++)
        try_shape(way, 1, longest[i]);
    for (int i = 0; i < (small ? 1 : 4); i++) {
        try_shape(way, 1, smooth_length(small ? 2000 : 1000000));
        try_shape(way, smooth_length(small ? 50 : 2000),
                  smooth_length(small ? 50 : 500));
        try_shape(way, 1, smooth_length(small ? 7000 : 40000));
        try_shape(way, smooth_length(small ? 30 : 200),
                  smooth_length(small ? 30 : 200));
        try_shape(way, 1, awkward_size(small ? 300 : 5000));
        try_shape(way, awkward_size(small ? 30 : 300),
                  awkward_size(small ? 30 : 300));
    }
    /* A batch that Bluestein's method takes in two parts. */
    if (!small)
        try_transform(way, 1, 11 * 3 * 1024, 131, false, true);
}

/* The routes of a device with the other width of vector, and no more local
 * memory than most GPUs have: a long row, two passes, and narrow columns. */
static void try_as_another_device(struct way *way)
{
    struct owb *owb = way->owb, real = *owb;
    owb->vector_width = real.vector_width == 16 ? 8 : 16;
    owb->local_bytes = real.local_bytes < 32768 ? real.local_bytes : 32768;
    owb->capability = 0;
    try_shape(way, 1, 4500);
    if (way->trial->wide) {
        try_shape(way, 1, 12600);
        try_shape(way, 1500, 6);
    }
    owb->vector_width = real.vector_width;
    owb->local_bytes = real.local_bytes;
    owb->capability = real.capability;
}

/* Each radix is a build, so only a wide run tries them all. */
static void test(struct way *way)
{
    struct trial *trial = way->trial;
    try_reference(trial, way->gpu);
    try_refusals(way);
    try_shape(way, 32, 32);
    try_shape(way, 11, 42);
    try_as_another_device(way);
    if (!trial->small)
        try_shape(way, 1, 1 << 16);
    if (!trial->wide)
        return;
    try_any_lengths(way);
    for (int bits = 0; bits <= (trial->small ? 13 : 20); bits++)
        try_shape(way, 1, (size_t)1 << bits);
    static const size_t shapes[][2] = {{2, 1},    {64, 1},   {2, 2},
                                       {8, 4},    {512, 2},  {4, 512},
                                       {2048, 4}, {3, 3125}, {128, 128}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        try_shape(way, shapes[i][0], shapes[i][1]);
    if (!trial->small) {
        try_shape(way, 1024, 1 << 13);
        try_shape(way, 4096, 16);
        try_shape(way, 1 << 13, 8);
    }
}

int main(int argc, char **argv)
{
    return try_each_way("fft", argc, argv, test);
}
