/* The product of random matrices, at 2 m n k operations a run. */
#include "peers/sgemm.h"

#include "sgemm/sgemm.h"

#include <math.h>

struct job {
    struct product_buffers on;
    struct sgemm *sgemm;
};

/* The host can't repeat the whole product in good time. So we check that every
 * element was written, and work out a few of each row, at random. The tolerance
 * is too tight for TF32, which therefore can't enter the race unnoticed. */
bool product_is_right(const struct product_problem *p)
{
    for (size_t i = 0; i < p->m * p->n; i++)
        if (!isfinite(p->c[i]))
            return false;
    for (size_t sample = 0; sample < 2 * p->m; sample++) {
        size_t row = sample / 2, column = random_bits() % p->n;
        double sum = 0;
        for (size_t i = 0; i < p->k; i++)
            sum += (double)p->a[row * p->k + i] * p->b[i * p->n + column];
        if (fabs(p->c[row * p->n + column] - sum) > 2e-7 * (double)p->k)
            return false;
    }
    return true;
}

void poison_product(void *buffers)
{
    struct product_buffers *on = buffers;
    poison_buffer(on->queue, on->c);
}

bool check_product(void *buffers)
{
    struct product_buffers *on = buffers;
    const struct product_problem *p = on->problem;
    CL_CHECK(clEnqueueReadBuffer(on->queue, on->c, CL_TRUE, 0,
                                 p->m * p->n * sizeof *p->c, p->c, 0, NULL,
                                 NULL));
    return product_is_right(p);
}

static void enqueue(void *data)
{
    struct job *job = data;
    const struct product_problem *p = job->on.problem;
    check_launch(sgemm_enqueue(job->sgemm, job->on.queue, p->m, p->n, p->k,
                               job->on.a, job->on.b, job->on.c));
}

static float *random_values(size_t count)
{
    float *matrix = allocate(count, sizeof *matrix);
    for (size_t i = 0; i < count; i++)
        matrix[i] = random_float(-1, 1);
    return matrix;
}

static void race_size(const struct bench *bench, struct sgemm *sgemm, size_t m,
                      size_t n, size_t k)
{
    float *a = random_values(m * k), *b = random_values(k * n);
    float *c = allocate(m * n, sizeof *c);
    struct product_problem problem = {m, n, k, a, b, c};
    struct job job = {.on = {.problem = &problem,
                             .queue = bench->queue,
                             .a = bench_buffer(bench, a, m * k * sizeof *a),
                             .b = bench_buffer(bench, b, k * n * sizeof *b),
                             .c = bench_buffer(bench, NULL, m * n * sizeof *c)},
                      .sgemm = sgemm};

    struct race race = {.kernel = "sgemm",
                        .unit = "GFLOP/s",
                        .work = 2e-9 * (double)m * (double)n * (double)k,
                        .ours = {.job = &job,
                                 .reset = poison_product,
                                 .enqueue = enqueue,
                                 .is_right = check_product}};
    if (m == n && n == k)
        snprintf(race.size, sizeof race.size, "%zu^3", m);
    else
        snprintf(race.size, sizeof race.size, "%zux%zux%zu", m, n, k);
#ifdef HAVE_cublas
    if (bench->nvidia)
        add_peer(&race, sgemm_cublas(&problem));
#endif
#ifdef HAVE_openblas
    if (!bench->gpu)
        add_peer(&race, sgemm_openblas(&problem));
#endif
#ifdef HAVE_clblast
    add_peer(&race, sgemm_clblast(&job.on));
#endif
    run_race(bench, &race);

    CL_CHECK(clReleaseMemObject(job.on.c));
    CL_CHECK(clReleaseMemObject(job.on.b));
    CL_CHECK(clReleaseMemObject(job.on.a));
    free(c);
    free(b);
    free(a);
}

int main(int argc, char **argv)
{
    struct bench bench = open_bench(argc, argv);
    struct sgemm sgemm;
    struct source source = read_library_source("sgemm");
    check_create(sgemm_create(&sgemm, bench.context, bench.device, source.text,
                              SHAPE_AUTO),
                 source);
    free_source(source);

    if (bench.small) {
        race_size(&bench, &sgemm, 65, 63, 67);
    } else if (bench.gpu) {
        race_size(&bench, &sgemm, 4096, 4096, 4096);
        race_size(&bench, &sgemm, 4001, 3999, 4003);
    } else {
        race_size(&bench, &sgemm, 1536, 1536, 1536);
    }

    check_launch(sgemm_release(&sgemm));
    close_bench(&bench);
    return EXIT_SUCCESS;
}
