/* One pass of a Stockham transform, whose butterflies have RADIX points each.
 *
 * Butterfly j reads points that lie `in_gap` apart, and writes them `out_gap`
 * apart. It is itself a transform, done in local memory by steps of a radix up
 * to 32. A step's own butterflies, its handfuls, are done in registers.
 *
 * A butterfly may also be a whole small plane of a transform in two dimensions.
 * Its first steps then go along the rows, and the others down the columns.
 *
 * Build options, which pass.c chooses:
 *   STEP_1 to STEP_5   the radix of each step, or 1 after the last
 *   COLUMNS            a plane's, and otherwise the same as RADIX
 *   LANES              how many neighbouring butterflies are taken together
 *   IN_ROWS, OUT_ROWS  1 if that gap is 1
 *   TEAM               defined for gpu.cl, and not for cpu.cl
 * With CHIRP defined instead, this gives the kernels of chirp.cl. */

#if defined CHIRP || defined TEAM
#define VECTOR float
#elif LANES == 16
#define VECTOR float16
#else
#define VECTOR float8
#endif

/* Clang warns of vectors wider than the CPU's registers, which is harmless. */
#ifdef __has_warning
#if __has_warning("-Wpsabi")
#pragma clang diagnostic ignored "-Wpsabi"
#endif
#endif
#include "points.cl"

#ifdef CHIRP
#include "chirp.cl"
#else

#define RADIX (STEP_1 * STEP_2 * STEP_3 * STEP_4 * STEP_5)

/* Where a handful's point i belongs, after a step that found transforms of
 * `done` points. */
INLINE uint place_after(uint handful, int i, int radix, int done)
{
    uint k = handful % done;
    return (handful - k) * radix + k + i * done;
}

/* That step first turns point i by i * angle / (radix * done) turns. All the
 * columns of a plane turn alike, and the first step of an axis turns nothing.
 */
#define HAS_TWIDDLES(done) ((done) != 1 && (done) != COLUMNS)

INLINE uint angle_of(uint handful, int done)
{
    return handful % done - (done < COLUMNS ? 0 : handful % COLUMNS);
}

/* j % gap, which is slow unless the gap is a power of two. */
ulong modulo(ulong j, ulong gap)
{
    return RADIX & (RADIX - 1) || gap & (gap - 1) ? j % gap : j & (gap - 1);
}

/* The first point of butterfly j, if its points are `gap` apart. */
ulong first_point(ulong j, ulong gap)
{
    ulong k = modulo(j, gap);
    return (j - k) * RADIX + k;
}

/* The points of a whole transform are `spacing` apart. `unit` is one turn over
 * out_gap * RADIX. An inverse is the same transform between two conjugations,
 * so `sign` is then -1. A GPU's pass that goes `backwards` begins with the
 * points that the pass before it has left in the cache. */
#define PARAMETERS                                                             \
    global const float2 *in, ulong in_offset, ulong in_gap,                    \
        global float2 *out, ulong out_offset, ulong out_gap, ulong count,      \
        ulong spacing, float unit, float sign, float scale, uint backwards

/* Butterfly j's twiddle. The first pass has none. */
#define IS_LATER_PASS (!OUT_ROWS && out_gap > spacing)
#define TURNS(j) ((modulo(j, out_gap) - modulo(j, spacing)) * unit)

#ifdef TEAM
#include "gpu.cl"
#else
#include "cpu.cl"
#endif
#endif
