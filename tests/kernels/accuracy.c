/* The rounding errors that the book states, for data of both signs and for
 * positive data, whose errors don't cancel. Each is printed, and has a limit.
 */
#include "support/cases.h"
#include "support/fourier.h"

#include "core/core.h"

#include <CL/cl_half.h>
#include <math.h>

enum { SIDE = 16, DEPTH = 4096 };

/* Numbers from `low` to 1, which a half holds exactly if `as_halves`. */
static float *numbers(size_t count, float low, bool as_halves)
{
    float *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = random_float(low, 1);
        if (as_halves)
            values[i] =
                cl_half_to_float(cl_half_from_float(values[i], CL_HALF_RTE));
    }
    return values;
}

/* A sum in double, and the sum of its terms' absolute values. */
struct exact {
    double sum, size;
};

static void add_term(struct exact *exact, double term)
{
    exact->sum += term;
    exact->size += fabs(term);
}

/* The greater of `worst` and the relative error of `got`. */
static double worse(double worst, float got, struct exact exact)
{
    double error = fabs(got - exact.sum) / exact.size;
    return isnan(got) ? INFINITY : fmax(worst, error);
}

static double sum_error(struct way *way, size_t count, float low, bool scan)
{
    float *values = numbers(count, low, false);
    float *got = allocate(count, sizeof *got);
    struct array a = make_array(way, values, count, sizeof *values);
    cl_command_queue queue = way->trial->queue;
    if (scan)
        OWB_CHECK(owb_scan(way->owb, queue, OWB_FLOAT, OWB_INCLUSIVE, count,
                           a.buffer, a.offset, a.buffer, a.offset, 0, NULL,
                           NULL));
    else
        OWB_CHECK(owb_reduce(way->owb, queue, OWB_FLOAT, OWB_SUM, count,
                             a.buffer, a.offset, a.buffer, a.offset + count - 1,
                             0, NULL, NULL));
    double worst = take_array(way, a, got) ? 0 : INFINITY;
    struct exact exact = {0};
    for (size_t i = 0; i < count; i++) {
        add_term(&exact, values[i]);
        if (scan || i == count - 1)
            worst = worse(worst, got[i], exact);
    }
    free(got);
    free(values);
    return worst;
}

/* The first SIDE rows of one matrix, times the transpose of the rest. */
static double product_error(struct way *way, size_t k, float low, bool halves)
{
    size_t count = 2 * SIDE * k;
    float *values = numbers(count, low, halves), got[SIDE * SIDE];
    cl_half *as_halves = allocate(count, sizeof *as_halves);
    for (size_t i = 0; i < count; i++)
        as_halves[i] = cl_half_from_float(values[i], CL_HALF_RTE);
    struct array in = halves
                          ? make_array(way, as_halves, count, sizeof(cl_half))
                          : make_array(way, values, count, sizeof(float));
    struct array c = make_array(way, NULL, SIDE * SIDE, sizeof(float));
    OWB_CHECK((halves ? owb_hgemm : owb_sgemm)(
        way->owb, way->trial->queue, OWB_ROW_MAJOR, OWB_AS_IS, OWB_TRANSPOSED,
        SIDE, SIDE, k, 1, in.buffer, in.offset, k, in.buffer,
        in.offset + SIDE * k, k, 0, c.buffer, c.offset, SIDE, 0, NULL, NULL));
    double worst = take_array(way, c, got) ? 0 : INFINITY;
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const float *row = values + i / SIDE * k;
        const float *column = values + (SIDE + i % SIDE) * k;
        struct exact exact = {0};
        for (size_t d = 0; d < k; d++)
            add_term(&exact, (double)row[d] * column[d]);
        worst = worse(worst, got[i], exact);
    }
    CL_CHECK(clReleaseMemObject(in.buffer));
    free(as_halves);
    free(values);
    return worst;
}

/* SIDE rows of `length` entries, in the columns from 0 on. */
static double sparse_error(struct way *way, size_t length, float low)
{
    size_t entries = SIDE * length;
    cl_uint starts[SIDE + 1], *indices = allocate(entries, sizeof *indices);
    for (size_t row = 0; row <= SIDE; row++)
        starts[row] = (cl_uint)(row * length);
    for (size_t i = 0; i < entries; i++)
        indices[i] = (cl_uint)(i % length);
    float *values = numbers(entries, low, false),
          *x = numbers(length, low, false);
    cl_mem in[] = {
        guarded_buffer(way->trial, starts, sizeof starts),
        guarded_buffer(way->trial, indices, entries * sizeof *indices),
        guarded_buffer(way->trial, values, entries * sizeof *values),
        guarded_buffer(way->trial, x, length * sizeof *x)};
    struct array y = make_array(way, NULL, SIDE, sizeof(float));
    OWB_CHECK(owb_sparse_product(way->owb, way->trial->queue, OWB_FLOAT, SIDE,
                                 length, entries, in[0], 0, in[1], 0, in[2], 0,
                                 in[3], 0, y.buffer, y.offset, 0, NULL, NULL));
    float got[SIDE];
    double worst = take_array(way, y, got) ? 0 : INFINITY;
    for (size_t row = 0; row < SIDE; row++) {
        struct exact exact = {0};
        for (size_t i = 0; i < length; i++)
            add_term(&exact, (double)values[row * length + i] * x[i]);
        worst = worse(worst, got[row], exact);
    }
    for (size_t i = 0; i < sizeof in / sizeof *in; i++)
        CL_CHECK(clReleaseMemObject(in[i]));
    free(x);
    free(values);
    free(indices);
    return worst;
}

static double fft_error(struct way *way, size_t points, float low)
{
    cl_float2 *values = (cl_float2 *)numbers(2 * points, low, false);
    struct array a = make_array(way, values, points, sizeof *values);
    void *exact = exact_transform(values, 1, points, 1, /*inverse*/ false);
    OWB_CHECK(owb_fft(way->owb, way->trial->queue, OWB_FORWARD, points, 1,
                      a.buffer, a.offset, a.buffer, a.offset, 0, NULL, NULL));
    double error = take_array(way, a, values)
                       ? transform_error(values, exact, points)
                       : INFINITY;
    free(exact);
    free(values);
    return error;
}

static void report(struct way *way, const char *job, float low, double error,
                   double limit)
{
    printf("%-13s %-9s from %2g to 1: %.1e\n", way->name, job, low, error);
    expect(way->trial, error < limit, "%s, %s is off by over %g", way->name,
           job, limit);
}

static void test(struct way *way)
{
    bool small = way->trial->small;
    size_t count = small ? 1024 : 1 << 20, depth = small ? 32 : DEPTH;
    enum owb_route route;
    OWB_CHECK(owb_hgemm_route(way->owb, &route));

    /* A product as small as ours would be split along k, which flatters it. */
    cl_uint units = way->owb->compute_units;
    struct owb_sgemm_tiling tiling;
    OWB_CHECK(owb_large_sgemm_tiling(way->owb, &tiling));
    if (!small)
        OWB_CHECK(owb_set_sgemm_tiling(way->owb, &tiling));

    for (int sign = -1; sign <= 0; sign++) {
        float low = (float)sign;
        report(way, "sum", low, sum_error(way, count, low, false), 1e-6);
        report(way, "scan", low, sum_error(way, count, low, true), 1e-5);
        report(way, "sgemm", low, product_error(way, depth, low, false), 1e-5);
        way->owb->compute_units = 1;
        report(way, "hgemm", low, product_error(way, depth, low, true),
               route == OWB_ROUTE_PORTABLE ? 1e-5 : 5e-5);
        way->owb->compute_units = units;
        report(way, "sparse", low, sparse_error(way, depth, low), 1e-5);
        report(way, "fft", low, fft_error(way, depth, low), 1e-6);
    }
}

int main(int argc, char **argv)
{
    return try_each_way("accuracy", argc, argv, test);
}
