/* How a transform is split into passes of fft.cl. This header is not installed.
 */
#ifndef WORKBOOK_FFT_PLAN_H
#define WORKBOOK_FFT_PLAN_H

#include "core/core.h"

/* Any two of owb_split's factors have a product above 16, and a size_t has 64
 * bits. */
enum { OWB_MOST_FACTORS = 32 };

struct fft_pass {
    size_t radix, columns; /* they differ if a butterfly is a whole plane */
    cl_ulong in_gap, out_gap;
    const struct owb_program *program;
    size_t butterflies; /* for each group */
};

struct fft_plan {
    cl_ulong spacing;
    struct fft_pass passes[OWB_MOST_FACTORS];
    int count;
};

/* plan.c */

/* Whether it has no prime factor above 7. */
bool owb_is_smooth(size_t points);

/* Split a smooth number into as few factors as can be, none above `most`, which
 * is at least 16. They are about equal, and the largest is first. Return how
 * many there are. */
int owb_split(size_t points, size_t most, size_t *factors);

/* Build the passes for a smooth number of `points` that lie `spacing` apart. */
cl_int owb_plan_fft(struct owb *owb, size_t points, size_t spacing,
                    struct fft_plan *plan);

/* Build one pass for a whole row or plane, or return OWB_UNFIT. */
cl_int owb_plan_one_pass(struct owb *owb, size_t rows, size_t columns,
                         struct fft_plan *plan);

/* pass.c */

/* Fill in the pass's program and butterflies, or return OWB_UNFIT. */
cl_int owb_build_pass(struct owb *owb, struct fft_pass *pass);

#endif
