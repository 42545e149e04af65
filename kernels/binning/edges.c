/* The edges of a histogram's bins. The host works them out, because it has
 * exact integers and doubles, and every device then agrees on each value's bin.
 */
#include "edges.h"

#include <CL/cl_half.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_floating(enum owb_type type)
{
    return type == OWB_FLOAT || type == OWB_DOUBLE;
}

static double real(enum owb_type type, union owb_number number)
{
    return type == OWB_FLOAT ? number.as_float : number.as_double;
}

/* An integer, widened. Differences of these are right even if they wrap. */
static cl_ulong whole(enum owb_type type, union owb_number number)
{
    if (type == OWB_INT)
        return (cl_ulong)(cl_long)number.as_int;
    return type == OWB_UINT ? number.as_uint : number.as_ulong;
}

static bool is_rising(const struct owb_range *range)
{
    enum owb_type type = range->type;
    if (is_floating(type)) {
        double low = real(type, range->low), high = real(type, range->high);
        return isfinite(low) && isfinite(high) && low < high;
    }
    cl_ulong sign = type == OWB_ULONG ? 0 : (cl_ulong)1 << 63;
    return (whole(type, range->low) ^ sign) < (whole(type, range->high) ^ sign);
}

static enum owb_type widened(enum owb_type type)
{
    if (type == OWB_HALF)
        return OWB_FLOAT;
    return type >= OWB_CHAR && type <= OWB_USHORT ? OWB_INT : type;
}

static union owb_number read_widened(enum owb_type type, const void *from)
{
    union owb_number number = {0};
    switch (type) {
    case OWB_CHAR:
        number.as_int = (cl_int)(*(const cl_char *)from);
        break;
    case OWB_UCHAR:
        number.as_int = *(const cl_uchar *)from;
        break;
    case OWB_SHORT:
        number.as_int = *(const cl_short *)from;
        break;
    case OWB_USHORT:
        number.as_int = *(const cl_ushort *)from;
        break;
    case OWB_HALF:
        number.as_float = cl_half_to_float(*(const cl_half *)from);
        break;
    default:
        memcpy(&number, from, owb_size_of(type));
    }
    return number;
}

cl_int owb_read_range(const struct owb_call *call, enum owb_type type,
                      const void *low, const void *high, size_t bin_count,
                      struct owb_range *range)
{
    PASS_ON(owb_check_number_type(call, widened(type)));
    if (!low || !high)
        return REFUSE(call, CL_INVALID_VALUE, "`low` or `high` is NULL");
    if (bin_count == 0 || bin_count > CL_INT_MAX)
        return REFUSE(call, CL_INVALID_VALUE,
                      "`bin_count` is %zu, and must be from 1 to 2^31 - 1",
                      bin_count);
    *range = (struct owb_range){widened(type), read_widened(type, low),
                                read_widened(type, high), (cl_uint)bin_count};
    if (!is_rising(range))
        return REFUSE(call, CL_INVALID_VALUE,
                      "`low` must be below `high`, and both finite and of the "
                      "elements' type");
    return CL_SUCCESS;
}

/* low + bin * width / bins, rounded up, with no product that overflows. */
static cl_ulong whole_edge(const struct owb_range *range, cl_ulong bin)
{
    cl_ulong low = whole(range->type, range->low), bins = range->bin_count;
    cl_ulong width = whole(range->type, range->high) - low;
    return low + bin * (width / bins) +
           (bin * (width % bins) + bins - 1) / bins;
}

/* Dividing last makes an edge such as 0 or 0.3 the very number that a program
 * means by that. Huge ends are scaled down, or the products would overflow. */
static double real_edge(const struct owb_range *range, double bin)
{
    double low = real(range->type, range->low), bins = range->bin_count;
    double high = real(range->type, range->high);
    double unit = low < -0x1p960 || high > 0x1p960 ? 0x1p32 : 1;
    double edge = (low / unit * (bins - bin) + high / unit * bin) / bins * unit;
    return edge < high ? edge : high;
}

static void fill_edges(const struct owb_range *range, char *edges)
{
    enum owb_type type = range->type;
    size_t size = owb_size_of(type);
    union owb_number edge = range->low;
    memcpy(edges, &edge, size);
    for (cl_uint bin = 1; bin < range->bin_count; bin++) {
        if (is_floating(type)) {
            /* In bins narrower than a double's steps, rounding could go back.
             */
            double next = real_edge(range, bin);
            if (next > real(type, edge) && type == OWB_FLOAT)
                edge.as_float = (cl_float)next;
            else if (next > real(type, edge))
                edge.as_double = next;
        } else if (size == sizeof(cl_uint)) {
            edge.as_uint = (cl_uint)whole_edge(range, bin);
        } else {
            edge.as_ulong = whole_edge(range, bin);
        }
        memcpy(edges + bin * size, &edge, size);
    }
}

static bool same_range(const struct owb_range *a, const struct owb_range *b)
{
    return a->type == b->type && a->bin_count == b->bin_count &&
           a->low.as_ulong == b->low.as_ulong &&
           a->high.as_ulong == b->high.as_ulong;
}

cl_int owb_edges(struct owb *owb, const struct owb_range *range, cl_mem *edges)
{
    *edges = owb->edges;
    if (owb->edges && same_range(&owb->edges_range, range))
        return CL_SUCCESS;
    size_t size = owb_size_of(range->type);
    char *table = calloc(range->bin_count, size);
    if (!table)
        return NOTE_STATUS("calloc", CL_OUT_OF_HOST_MEMORY);
    fill_edges(range, table);
    cl_int status;
    *edges =
        clCreateBuffer(owb->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                       range->bin_count * size, table, &status);
    free(table);
    TRY_STATUS("clCreateBuffer", status);

    /* OpenCL keeps the old one alive for any queued work that uses it. */
    cl_mem old = owb->edges;
    owb->edges = *edges;
    owb->edges_range = *range;
    if (old)
        TRY(clReleaseMemObject(old));
    return CL_SUCCESS;
}

struct owb_estimate owb_estimate(const struct owb_range *range)
{
    enum owb_type type = range->type;
    double least = type == OWB_DOUBLE ? DBL_MIN : FLT_MIN;
    double most = type == OWB_DOUBLE ? DBL_MAX : FLT_MAX;
    double width, edge_error = 0;
    if (is_floating(type)) {
        double low = real(type, range->low), high = real(type, range->high);
        double step = type == OWB_DOUBLE ? 4 * DBL_EPSILON : FLT_EPSILON;
        width = high - low;
        edge_error = (-low > high ? -low : high) * step + least;
    } else {
        width = (double)(whole(type, range->high) - whole(type, range->low));
    }
    /* If the arithmetic would overflow, only the table can tell. */
    double scale = range->bin_count / width;
    if (width > most || scale > most || scale < least)
        return (struct owb_estimate){0, INFINITY};
    /* The kernel rounds five times at most, in floats. */
    double margin = 6.0 * FLT_EPSILON * range->bin_count + edge_error * scale;
    return (struct owb_estimate){scale, (cl_float)margin};
}
