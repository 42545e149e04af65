/* Forward transforms of SIZE points, in a batch that is too large for a cache.
 * A length from a million up that is a square is also tried in two dimensions.
 * The rate counts each point as read once and written once, whatever the
 * passes. */
#include "peers/fft.h"

#include "../kernels/support/fourier.h"
#include "fft/plan.h"

/* Each sequence is a multiple of the first, so the host transforms only that.
 * The factors repeat with a prime period, so that a kernel which mixed up its
 * groups would be seen. */
static float factor_of(size_t sequence)
{
    return 1 + (float)(sequence % 61) / 8;
}

bool fft_is_right(const struct fft_problem *p, const char *name)
{
    double error =
        transform_error(p->result, p->exact, p->size / sizeof(cl_float2));
    printf("  %-16s has an error of %.1e\n", name, error);
    return error < 1e-5;
}

bool fft_buffer_is_right(const struct fft_problem *p, const char *name)
{
    CL_CHECK(clEnqueueReadBuffer(p->bench->queue, p->out, CL_TRUE, 0, p->size,
                                 p->result, 0, NULL, NULL));
    return fft_is_right(p, name);
}

static void reset(void *data)
{
    struct fft_problem *p = data;
    poison_buffer(p->bench->queue, p->out);
}

static void enqueue(void *data)
{
    struct fft_problem *p = data;
    OWB_CHECK(owb_fft_2d(p->bench->owb, p->bench->queue, OWB_FORWARD, p->rows,
                         p->columns, p->batch, p->in, 0, p->out, 0, 0, NULL,
                         NULL));
}

static bool is_right(void *data)
{
    return fft_buffer_is_right(data, "ours");
}

/* Lengths of each kind have a sweep of their own, as their targets differ. */
static const char *sweep_of(size_t rows, size_t columns)
{
    size_t points = rows * columns;
    if ((points & (points - 1)) == 0)
        return rows > 1 ? "fft-2d" : "fft";
    if (owb_is_smooth(points))
        return rows > 1 ? "fft-mixed-2d" : "fft-mixed";
    return rows > 1 ? "fft-other-2d" : "fft-other";
}

static void race_shape(struct fft_problem *p, size_t rows, size_t columns)
{
    p->rows = rows;
    p->columns = columns;
    size_t points = rows * columns;
    cl_double2 *first = exact_transform(p->values, rows, columns, 1, false);
    p->exact = allocate(2, p->size);
    for (size_t i = 0; i < p->batch; i++) {
        double factor = factor_of(i);
        for (size_t k = 0; k < points; k++)
            p->exact[i * points + k] =
                (cl_double2){{first[k].s[0] * factor, first[k].s[1] * factor}};
    }
    free(first);
    struct race race = {.kernel = sweep_of(rows, columns),
                        .unit = "GB/s",
                        .work = 2 * (double)p->size / 1e9,
                        .ours = {.job = p,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    struct bench bench = *p->bench;
    if (rows > 1 && rows == columns)
        snprintf(bench.size.text, sizeof bench.size.text, "%zu^2", rows);
#ifdef HAVE_cufft
    if (p->bench->nvidia)
        add_peer(&race, fft_cufft(p));
#endif
#ifdef HAVE_fftw
    if (!p->bench->gpu)
        add_peer(&race, fft_fftw(p));
#endif
#ifdef HAVE_vkfft
    if (rows * columns > 1)
        add_peer(&race, fft_vkfft(p));
#endif
    run_race(&bench, &race);
    free(p->exact);
}

static void race_size(const struct bench *bench)
{
    /* Only 700x900 and 4096^2 are planes: one number is a sequence. */
    const char *text = bench->size.text, *power = strchr(text, '^');
    bool plane = strpbrk(text, "xX") || (power && strcmp(power, "^2") == 0);
    size_t rows = plane ? bench->size.sides[0] : 1;
    size_t columns = bench->size.sides[1], points = rows * columns;
    size_t count = bench->small ? 1 << 10 : bench->gpu ? 1 << 24 : 1 << 22;
    count = count > points ? count / points * points : points;
    double bytes = (double)count * sizeof(cl_float2);
    if (!has_room(bench, bytes, 10 * bytes))
        return;
    size_t size = count * sizeof(cl_float2);
    struct fft_problem p = {.bench = bench,
                            .batch = count / points,
                            .size = size,
                            .values = allocate(1, size),
                            .result = allocate(1, size)};
    for (size_t i = 0; i < points; i++)
        p.values[i] = (cl_float2){{random_float(-1, 1), random_float(-1, 1)}};
    for (size_t i = 1; i < p.batch; i++) {
        float factor = factor_of(i);
        for (size_t k = 0; k < points; k++)
            p.values[i * points + k] = (cl_float2){
                {p.values[k].s[0] * factor, p.values[k].s[1] * factor}};
    }
    p.in = bench_buffer(bench, p.values, size);
    p.out = bench_buffer(bench, NULL, size);

    race_shape(&p, rows, columns);
    size_t side = (size_t)sqrt((double)points);
    if (!plane && side >= 1000 && side * side == points)
        race_shape(&p, side, side);

    CL_CHECK(clReleaseMemObject(p.out));
    CL_CHECK(clReleaseMemObject(p.in));
    free(p.result);
    free(p.values);
}

int main(int argc, char **argv)
{
    return run_bench(
        argc, argv,
        &(struct benchmark){
            .name = "fft",
            .sides = 2,
            .gpu_sizes = "16 256 512 1024 2048 4096 8192 16384 2^15 2^21 2^24 "
                         "64^2 2048^2 12 60 1000 6000 10000 20000 44100 10^6 "
                         "1080x1920 1009",
            .cpu_sizes = "16 64 256 4096 2^20 256^2 60 1000 44100",
            .small_sizes = "32",
            .race = race_size});
}
