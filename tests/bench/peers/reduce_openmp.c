/* The sum by a loop on every core, in the widest vectors that they have. */
#include "reduce.h"

#include <math.h>

struct job {
    const struct reduction *problem;
    float sum;
};

static void reset(void *data)
{
    ((struct job *)data)->sum = NAN;
}

/* In blocks, because one long chain of floats would lose too much to pass. */
static void run(void *data)
{
    enum { BLOCK = 16384 };
    struct job *job = data;
    const float *values = job->problem->values;
    size_t count = job->problem->count;
    double total = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : total)
#endif
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t end = first + BLOCK < count ? first + BLOCK : count;
        float sum = 0;
#ifdef _OPENMP
#pragma omp simd reduction(+ : sum)
#endif
        for (size_t i = first; i < end; i++)
            sum += values[i];
        total += sum;
    }
    job->sum = (float)total;
}

static bool is_right(void *data)
{
    struct job *job = data;
    return result_is_right(job->problem, job->sum, 0);
}

struct contender reduce_openmp(const struct reduction *problem)
{
    struct job *job = allocate(1, sizeof *job);
    job->problem = problem;
    return (struct contender){.name = "OpenMP",
                              .job = job,
                              .reset = reset,
                              .enqueue = run,
                              .is_right = is_right,
                              .release = free};
}
