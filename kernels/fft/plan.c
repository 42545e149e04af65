/* Split a transform into as few passes as the device can take. */
#include "plan.h"

#include <math.h>

/* A radix is larger than this only if it is a whole row or plane. */
enum { LARGEST_RADIX = 4096 };

bool owb_is_smooth(size_t points)
{
    for (size_t factor = 2; factor <= 7; factor++)
        while (points % factor == 0)
            points /= factor;
    return points == 1;
}

/* Find `count` factors of which the first is the largest, and as small as can
 * be. So 10,000 is 10^4, where taking 16 first would leave four more. */
static bool find_factors(size_t points, int count, size_t most, size_t *factors)
{
    factors[0] = points;
    if (count == 1)
        return points <= most;
    for (size_t factor = (size_t)pow((double)points, 1.0 / count);
         factor <= most; factor++)
        if (points % factor == 0 &&
            find_factors(points / factor, count - 1, factor, factors + 1)) {
            factors[0] = factor;
            return true;
        }
    return false;
}

int owb_split(size_t points, size_t most, size_t *factors)
{
    int count = 1;
    while (!find_factors(points, count, most, factors))
        count++;
    return count;
}

cl_int owb_plan_one_pass(struct owb *owb, size_t rows, size_t columns,
                         struct fft_plan *plan)
{
    plan->spacing = 1;
    plan->count = 1;
    plan->passes[0] = (struct fft_pass){
        .radix = rows * columns, .columns = columns, .in_gap = 1, .out_gap = 1};
    return owb_build_pass(owb, &plan->passes[0]);
}

static cl_int plan_passes(struct owb *owb, size_t points, size_t spacing,
                          size_t most, struct fft_plan *plan)
{
    size_t radices[OWB_MOST_FACTORS], done = 1;
    plan->spacing = spacing;
    int count = owb_split(points, most, radices);
    plan->count = count;
    for (int i = 0; i < count; done *= radices[i++]) {
        plan->passes[i] =
            (struct fft_pass){.radix = radices[i],
                              .columns = radices[i],
                              .in_gap = points / radices[i] * spacing,
                              .out_gap = done * spacing};
        PASS_ON(owb_build_pass(owb, &plan->passes[i]));
    }
    return CL_SUCCESS;
}

cl_int owb_plan_fft(struct owb *owb, size_t points, size_t spacing,
                    struct fft_plan *plan)
{
    cl_int status =
        spacing == 1 ? owb_plan_one_pass(owb, 1, points, plan) : OWB_UNFIT;
    for (size_t most = LARGEST_RADIX; most >= 16 && status == OWB_UNFIT;
         most /= 2)
        status = plan_passes(owb, points, spacing, most, plan);
    return status;
}
