/* A x B transposed for random halves, at 2 m n k operations a run: by the route
 * that the library takes unasked, and by wgmma where that works. A GPU also
 * takes B as it is. */
#include "peers/hgemm.h"

#include <CL/cl_half.h>
#include <math.h>

struct job {
    const struct bench *bench;
    struct owb *owb;
    struct half_problem problem;
    cl_mem a, b, c;
};

/* Every element must be written. The error is the worst of some hundreds, each
 * as a share of the sum of its terms' sizes. */
bool halves_are_right(const struct half_problem *p, const char *name)
{
    for (size_t i = 0; i < p->m * p->n; i++)
        if (!isfinite(p->c[i]))
            return false;
    double worst = 0;
    for (size_t sample = 0; sample < 500; sample++) {
        size_t row = random_bits() % p->m, column = random_bits() % p->n;
        double sum = 0, sizes = 1e-30;
        for (size_t i = 0; i < p->k; i++) {
            size_t at = p->b_as_is ? i * p->n + column : column * p->k + i;
            double term = (double)cl_half_to_float(p->a[row * p->k + i]) *
                          cl_half_to_float(p->b[at]);
            sum += term;
            sizes += fabs(term);
        }
        worst = fmax(worst, fabs(p->c[row * p->n + column] - sum) / sizes);
    }
    printf("  %-16s has an error of %.1e\n", name, worst);
    return worst < 5e-6;
}

static void reset(void *data)
{
    struct job *job = data;
    poison_buffer(job->bench->queue, job->c);
}

static void enqueue(void *data)
{
    struct job *job = data;
    const struct half_problem *p = &job->problem;
    OWB_CHECK(owb_hgemm(job->owb, job->bench->queue, OWB_ROW_MAJOR, OWB_AS_IS,
                        p->b_as_is ? OWB_AS_IS : OWB_TRANSPOSED, p->m, p->n,
                        p->k, 1, job->a, 0, p->k, job->b, 0,
                        p->b_as_is ? p->n : p->k, 0, job->c, 0, p->n, 0, NULL,
                        NULL));
}

static bool is_right(void *data)
{
    struct job *job = data;
    const struct half_problem *p = &job->problem;
    CL_CHECK(clEnqueueReadBuffer(job->bench->queue, job->c, CL_TRUE, 0,
                                 p->m * p->n * sizeof *p->c, p->c, 0, NULL,
                                 NULL));
    return halves_are_right(p, "ours");
}

static void race_route(struct job *job, unsigned flags)
{
    const struct bench *bench = job->bench;
    const struct half_problem *p = &job->problem;
    /* cuBLAS falls to a fifth of its speed unless rows are whole 16 bytes. Such
     * sizes have a name of their own, which keeps them out of the others' mean.
     */
    char *name = format_string("hgemm%s%s%s", p->b_as_is ? "-nn" : "",
                               flags ? "-wgmma" : "",
                               bench->nvidia && p->k % 8 ? "-unaligned" : "");
    OWB_CHECK(owb_create(&job->owb, bench->context, bench->device, flags));
    enum owb_route route;
    OWB_CHECK(owb_hgemm_route(job->owb, &route));
    if (bench->nvidia && route != (flags ? OWB_ROUTE_WGMMA : OWB_ROUTE_MMA))
        printf("%s lacks its route to the tensor cores. The last error: %s\n",
               name, owb_last_error());

    struct race race = {.kernel = name,
                        .unit = "GFLOP/s",
                        .work = 2e-9 * (double)(p->m * p->n) * (double)p->k,
                        .ours = {.job = job,
                                 .reset = reset,
                                 .enqueue = enqueue,
                                 .is_right = is_right}};
    if (!flags || route == OWB_ROUTE_WGMMA) {
#ifdef HAVE_cublas
        if (bench->nvidia)
            add_peer(&race, hgemm_cublas(p));
#endif
#ifdef HAVE_openblas
        if (!bench->gpu)
            add_peer(&race, hgemm_openblas(p));
#endif
        run_race(bench, &race);
    }
    OWB_CHECK(owb_release(job->owb));
    free(name);
}

static cl_half *random_halves(size_t count)
{
    cl_half *halves = allocate(count, sizeof *halves);
    for (size_t i = 0; i < count; i++)
        halves[i] = cl_half_from_float(random_float(-1, 1), CL_HALF_RTE);
    return halves;
}

static void race_size(const struct bench *bench)
{
    size_t m = bench->size.sides[0], n = bench->size.sides[1],
           k = bench->size.sides[2];
    double a_bytes = 2.0 * (double)m * (double)k,
           b_bytes = 2.0 * (double)n * (double)k,
           c_bytes = 4.0 * (double)m * (double)n;
    /* Scratch memory may hold the factors again, as floats. */
    if (!has_room(bench, fmax(a_bytes, fmax(b_bytes, c_bytes)),
                  3 * (a_bytes + b_bytes) + c_bytes))
        return;
    cl_half *a = random_halves(m * k), *b = random_halves(n * k);
    float *c = allocate(m * n, sizeof *c);
    struct job job = {.bench = bench,
                      .problem = {m, n, k, false, a, b, c},
                      .a = bench_buffer(bench, a, m * k * sizeof *a),
                      .b = bench_buffer(bench, b, n * k * sizeof *b),
                      .c = bench_buffer(bench, NULL, m * n * sizeof *c)};
    int forms = bench->gpu && k % 8 == 0 ? 2 : 1;
    for (int form = 0; form < forms; form++) {
        job.problem.b_as_is = form == 1;
        race_route(&job, 0);
        /* Thin products take the same tilings by either route. */
        if (bench->nvidia && m > 256 && n > 256)
            race_route(&job, OWB_WGMMA);
    }

    CL_CHECK(clReleaseMemObject(job.c));
    CL_CHECK(clReleaseMemObject(job.b));
    CL_CHECK(clReleaseMemObject(job.a));
    free(c);
    free(b);
    free(a);
}

int main(int argc, char **argv)
{
    struct benchmark hgemm = {.name = "hgemm",
                              .sides = 3,
                              .gpu_sizes =
                                  "1x8192x8192 16x8192x8192 128x4096x4096 "
                                  "256x256x32768 1024^3 1536^3 2048^3 4096^3 "
                                  "4001x3999x4003",
                              .cpu_sizes = "1536^3 700x900x1100",
                              .small_sizes = "65x63x67",
                              .race = race_size};
    return run_bench(argc, argv, &hgemm);
}
