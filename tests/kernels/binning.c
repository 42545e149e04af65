/* owb_histogram_range against the header's rule, worked out for each value, and
 * against cases whose answers are plain to see. */
#include "support/cases.h"

#include <CL/cl_half.h>
#include <float.h>
#include <math.h>

__extension__ typedef __int128 wide;

struct range {
    enum owb_type type;
    union number low, high;
    size_t bins;
};

static wide widen(enum owb_type type, union number n)
{
    const wide by_type[TYPES] = {n.i, n.u, 0, n.l, n.ul, 0};
    return by_type[type];
}

static double real(enum owb_type type, union number n)
{
    return type == OWB_FLOAT ? n.f : n.d;
}

static union number from_real(enum owb_type type, double value)
{
    return type == OWB_FLOAT ? (union number){.f = (float)value}
                             : (union number){.d = value};
}

/* An edge, or the number that is `nudge` steps from it: -1, 0 or 1. */
static union number edge(struct range r, size_t bin, int nudge)
{
    if (!is_floating(r.type)) {
        wide low = widen(r.type, r.low), width = widen(r.type, r.high) - low;
        wide value = low + width * bin / r.bins + nudge;
        return size_of(r.type) == 4 ? (union number){.u = (cl_uint)value}
                                    : (union number){.ul = (cl_ulong)value};
    }
    double low = real(r.type, r.low), high = real(r.type, r.high);
    int shift = fmax(-low, high) > 1e280 ? 40 : 0;
    double sum = ldexp(low, -shift) * (double)(r.bins - bin) +
                 ldexp(high, -shift) * (double)bin;
    double value = fmax(low, fmin(high, ldexp(sum / (double)r.bins, shift)));
    union number n = bin == 0        ? r.low
                     : bin == r.bins ? r.high
                                     : from_real(r.type, value);
    if (nudge && r.type == OWB_FLOAT)
        n.f = nextafterf(n.f, (float)nudge * INFINITY);
    else if (nudge)
        n.d = nextafter(n.d, (double)nudge * INFINITY);
    return n;
}

static bool is_counted(struct range r, union number x)
{
    return !is_nan(r.type, x) && !is_less(r.type, x, r.low) &&
           !is_less(r.type, r.high, x);
}

static size_t bin_of(struct range r, union number x)
{
    if (!is_floating(r.type)) {
        wide low = widen(r.type, r.low), width = widen(r.type, r.high) - low;
        size_t bin = (size_t)((widen(r.type, x) - low) * r.bins / width);
        return bin < r.bins ? bin : r.bins - 1;
    }
    size_t bin = 0;
    for (size_t step = (size_t)1 << 30; step > 0; step /= 2)
        if (bin + step < r.bins && !is_less(r.type, x, edge(r, bin + step, 0)))
            bin += step;
    return bin;
}

static bool gives(struct way *way, struct range r, size_t count,
                  const void *values, const cl_uint *expected)
{
    struct array in = make_array(way, values, count, size_of(r.type));
    struct array bins = make_array(way, NULL, r.bins, sizeof *expected);
    await(way,
          owb_histogram_range(way->owb, any_queue(way), r.type, &r.low, &r.high,
                              r.bins, count, in.buffer, in.offset, bins.buffer,
                              bins.offset, 0, NULL, &way->done));
    bool right = array_is(way, bins, "bins", expected);
    return array_is(way, in, "in", values) && right;
}

/* Ends of any size. Sometimes they are close together, and far from 0. */
static struct range random_range(enum owb_type type, size_t most_bins)
{
    struct range r = {.type = type, .bins = awkward_size(most_bins)};
    do {
        void *ends = make_numbers(type, 2, random_bits() % 3);
        r.low = number_at(type, ends, 0);
        r.high = number_at(type, ends, 1);
        free(ends);
        if (random_bits() % 4 == 0) {
            r.high = r.low;
            size_t steps = awkward_size(1 << 30) + 16 * r.bins;
            if (size_of(type) == 4)
                r.high.u += (cl_uint)steps;
            else
                r.high.ul += steps;
        }
    } while (!is_less(type, r.low, r.high) ||
             (is_floating(type) &&
              !(isfinite(real(type, r.low)) && isfinite(real(type, r.high)))));
    return r;
}

/* Most values lie on an edge, next to one, or anywhere within the range. */
static void try_range(struct way *way, struct range r, size_t count)
{
    void *values = make_numbers(r.type, count, random_bits() % 3);
    cl_uint *expected = allocate(r.bins, sizeof *expected);
    memset(expected, 0, r.bins * sizeof *expected);
    struct range finer = r;
    finer.bins = 1000000007;
    for (size_t i = 0; i < count; i++) {
        union number x = number_at(r.type, values, i);
        if (random_bits() % 2)
            x = edge(r, random_bits() % (r.bins + 1), random_int(-1, 1));
        else if (random_bits() % 2)
            x = edge(finer, random_bits() % finer.bins, 0);
        set_number(r.type, values, i, x);
        if (is_counted(r, x))
            expected[bin_of(r, x)]++;
    }
    expect(way->trial, gives(way, r, count, values, expected),
           "%s, %zu of %s in %zu bins, from bits %llx to %llx", way->name,
           count, type_names[r.type], r.bins, (unsigned long long)r.low.ul,
           (unsigned long long)r.high.ul);
    free(expected);
    free(values);
}

/* The wide number that a narrow one's bits stand for. */
static union number from_bits(enum owb_type type, cl_ushort bits)
{
    if (type == OWB_HALF)
        return (union number){.f = cl_half_to_float(bits)};
    const cl_int by_type[] = {(bits & 127) - (bits & 128), bits & 255,
                              (bits & 32767) - (bits & 32768), bits};
    return (union number){.i = by_type[type - OWB_CHAR]};
}

/* These have so few values that random ones often lie on an edge. */
static void try_narrow(struct way *way, enum owb_type type, size_t count)
{
    size_t size = type <= OWB_UCHAR ? 1 : 2;
    struct range r = {.type = type == OWB_HALF ? OWB_FLOAT : OWB_INT,
                      .bins = awkward_size(random_bits() % 2 ? 300 : 70000)};
    cl_ushort ends[2];
    do {
        r.low = from_bits(type, ends[0] = (cl_ushort)random_bits());
        r.high = from_bits(type, ends[1] = (cl_ushort)random_bits());
    } while (!is_less(r.type, r.low, r.high) ||
             (type == OWB_HALF && !isfinite(r.high.f - r.low.f)));

    cl_ushort *shorts = allocate(count, sizeof *shorts);
    cl_uchar *bytes = allocate(count, 1),
             byte_ends[] = {ends[0] & 255, ends[1] & 255};
    cl_uint *expected = allocate(r.bins, sizeof *expected);
    memset(expected, 0, r.bins * sizeof *expected);
    for (size_t i = 0; i < count; i++) {
        shorts[i] = i < 2 ? ends[i] : (cl_ushort)random_bits();
        bytes[i] = shorts[i] & 255;
        union number x = from_bits(type, shorts[i]);
        if (is_counted(r, x))
            expected[bin_of(r, x)]++;
    }
    const char *pair = size == 1 ? (char *)byte_ends : (char *)ends;
    struct array in =
        make_array(way, size == 1 ? (void *)bytes : shorts, count, size);
    struct array bins = make_array(way, NULL, r.bins, sizeof *expected);
    await(way,
          owb_histogram_range(way->owb, any_queue(way), type, pair, pair + size,
                              r.bins, count, in.buffer, in.offset, bins.buffer,
                              bins.offset, 0, NULL, &way->done));
    expect(way->trial, array_is(way, bins, "bins", expected),
           "%s, %zu of type %d in %zu bins, from bits %x to %x", way->name,
           count, type, r.bins, ends[0], ends[1]);
    CL_CHECK(clReleaseMemObject(in.buffer));
    free(expected);
    free(bytes);
    free(shorts);
}

static void try_plain_cases(struct way *way)
{
    const float tenths[] = {-0.0f, 0.1f, 0.2f,     0.3f,     0.4f,
                            0.5f,  0.6f, 0.7f,     0.8f,     0.9f,
                            1,     NAN,  INFINITY, -FLT_MIN, 1.0000001f};
    expect(way->trial,
           gives(way, (struct range){OWB_FLOAT, {.f = 0}, {.f = 1}, 10}, 15,
                 tenths, (cl_uint[]){1, 1, 1, 1, 1, 1, 1, 1, 1, 2}),
           "%s, each tenth starts a bin", way->name);
    const float extremes[] = {-FLT_MAX, -1, 0, FLT_MAX};
    expect(way->trial,
           gives(way,
                 (struct range){OWB_FLOAT, {.f = -FLT_MAX}, {.f = FLT_MAX}, 4},
                 4, extremes, (cl_uint[]){1, 1, 1, 1}),
           "%s, the range of all floats", way->name);
    const cl_long longs[] = {CL_LONG_MIN, -1, 0, CL_LONG_MAX, CL_LONG_MAX};
    expect(way->trial,
           gives(way,
                 (struct range){
                     OWB_LONG, {.l = CL_LONG_MIN}, {.l = CL_LONG_MAX}, 2},
                 5, longs, (cl_uint[]){2, 3}),
           "%s, the range of all longs", way->name);
}

static void try_refusals(struct way *way)
{
    const struct range ranges[] = {
        {OWB_INT, {.i = 1}, {.i = 1}, 4},
        {OWB_INT, {.i = 1}, {.i = -1}, 4},
        {OWB_ULONG, {.ul = CL_ULONG_MAX}, {.ul = 1}, 4},
        {OWB_FLOAT, {.f = NAN}, {.f = 1}, 4},
        {OWB_FLOAT, {.f = 0}, {.f = INFINITY}, 4},
        {OWB_CHAR, {.u = 0x01010101}, {.u = 0xFFFFFFFF}, 4},
        {OWB_HALF, {.u = 0}, {.u = 0x7C007C00}, 4},
        {OWB_HALF + 1, {.u = 0}, {.u = 0x09090909}, 4},
        {OWB_UINT, {.u = 0}, {.u = 9}, 0},
        {OWB_UINT, {.u = 0}, {.u = 9}, (size_t)1 << 31}};
    struct array bins = make_array(way, NULL, 4, sizeof(cl_uint));
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        expect(way->trial,
               owb_histogram_range(way->owb, way->trial->queue, ranges[i].type,
                                   &ranges[i].low, &ranges[i].high,
                                   ranges[i].bins, 0, NULL, 0, bins.buffer, 0,
                                   0, NULL, NULL) == CL_INVALID_VALUE,
               "bad range %zu is refused", i);
    CL_CHECK(clReleaseMemObject(bins.buffer));
}

static void test(struct way *way)
{
    const struct trial *trial = way->trial;
    try_refusals(way);
    try_plain_cases(way);
    for (enum owb_type type = 0; type < TYPES; type++) {
        bool usual = type == OWB_FLOAT || type == OWB_LONG;
        if ((!usual && !trial->wide) ||
            (type == OWB_DOUBLE && !way->has_double))
            continue;
        for (int i = 0; i < (trial->small ? 8 : 100); i++)
            try_range(way, random_range(type, trial->small ? 1 << 14 : 1 << 21),
                      case_size(i, trial->small ? 4103
                                   : i == 0     ? 300007
                                                : 20011));
    }
    for (enum owb_type type = OWB_CHAR; type <= OWB_HALF; type++) {
        if (type != OWB_CHAR && type != OWB_HALF && !trial->wide)
            continue;
        for (int i = 0; i < (trial->small ? 4 : 40); i++)
            try_narrow(way, type, case_size(i, trial->small ? 4103 : 70001));
    }
}

int main(int argc, char **argv)
{
    return try_each_way("binning", argc, argv, test);
}
