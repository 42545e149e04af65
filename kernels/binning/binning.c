/* owb_histogram_range: the host's side of binning.cl. */
#include "edges.h"

#include <stdio.h>

/* How many counters a group keeps. A GPU must have room for several groups. */
static size_t room(const struct owb *owb)
{
    enum { FEW = 4096, MANY = 65536 };
    bool spacious = owb->local_bytes > MANY * sizeof(cl_uint);
    return spacious && !owb->gpu ? MANY : FEW;
}

static cl_int find_program(struct owb *owb, enum owb_type stored,
                           enum owb_type type,
                           const struct owb_program **program)
{
    struct owb_recipe recipe = {.name = "binning",
                                .kernels = {"count_bins"},
                                .group = owb->gpu ? 256 : 1};
    snprintf(recipe.options, sizeof recipe.options,
             "-D STORED=%s -D T=%s -D DISTANCE=%s -D REAL=%s -D ROOM=%zu",
             stored == OWB_HALF ? "ushort -D HALVES"
                                : owb_type_name(stored, /*wraps*/ false),
             owb_type_name(type, /*wraps*/ false),
             owb_type_name(type, /*wraps*/ true),
             type == OWB_DOUBLE ? "double" : "float", room(owb));
    return owb_program(owb, &recipe, program);
}

/* As many as fit, up to one for every two lanes of a warp. */
static cl_uint choose_copies(const struct owb *owb, size_t counters)
{
    cl_uint copies = owb->gpu ? 16 : 1;
    while (copies > 0 && counters > room(owb) / copies)
        copies /= 2;
    return copies;
}

/* Long spans, because every group has bins to clear and to hand in. llvmpipe
 * would count each turn of a search against its limit on loops. */
static cl_uint choose_span(const struct owb *owb, size_t group,
                           struct owb_array in)
{
    if (owb->llvmpipe)
        return (cl_uint)(1024 * group);
    if (!owb->gpu)
        return owb_long_span(owb, group, in.count);
    /* Bytes are quick to count, so it takes more of them to pay for that. */
    size_t least = (in.element_size == 1 ? 64 : 16) * group;
    size_t span = owb_long_span(owb, group, 2 * in.count);
    if (span < 4 * least)
        span = 4 * least;
    /* A small job needs shorter ones, or most compute units would have none. */
    size_t even = least * pieces_of(in.count, 2 * least * owb->compute_units);
    return (cl_uint)(even < span ? even : span);
}

static cl_int count_bins(struct owb_call *call, enum owb_type stored,
                         const struct owb_range *range, struct owb_array in,
                         struct owb_array bins)
{
    struct owb *owb = call->owb;
    const struct owb_program *program = NULL;
    cl_mem edges = NULL;
    if (in.count > 0) {
        PASS_ON(find_program(owb, stored, range->type, &program));
        PASS_ON(owb_edges(owb, range, &edges));
    }
    PASS_ON(owb_clear(call, bins.buffer, bins.offset * sizeof(cl_uint),
                      bins.count * sizeof(cl_uint)));
    if (in.count == 0)
        return CL_SUCCESS;

    struct owb_estimate estimate = owb_estimate(range);
    bool doubles = range->type == OWB_DOUBLE;
    cl_float float_scale = doubles ? 0 : (cl_float)estimate.scale;
    struct owb_argument scale =
        doubles ? ARG(estimate.scale) : ARG(float_scale);
    struct owb_argument low = {owb_size_of(range->type), &range->low};
    struct owb_argument high = {owb_size_of(range->type), &range->high};
    cl_ulong count = in.count;
    cl_uint span = choose_span(owb, program->group, in);
    cl_uint copies =
        choose_copies(owb, in.element_size == 1 ? 256 : bins.count);
    return LAUNCH(call, program, 0, pieces_of(in.count, span), ARG(in.buffer),
                  ARG(count), ARG(span), ARG(in.offset), low, high, scale,
                  ARG(estimate.margin), ARG(edges), ARG(range->bin_count),
                  ARG(copies), ARG(bins.buffer), ARG(bins.offset));
}

static cl_int check_and_count(struct owb_call *call, enum owb_type type,
                              const void *low, const void *high,
                              struct owb_array in, struct owb_array bins)
{
    struct owb_range range;
    PASS_ON(owb_read_range(call, type, low, high, bins.count, &range));
    PASS_ON(owb_check_count(call, in.count));
    PASS_ON(owb_check_array(call, &in, OWB_READ));
    PASS_ON(owb_check_array(call, &bins, OWB_READ_WRITE));
    PASS_ON(owb_check_apart(call, &in, &bins));
    return count_bins(call, type, &range, in, bins);
}

cl_int owb_histogram_range(struct owb *owb, cl_command_queue queue,
                           enum owb_type type, const void *low,
                           const void *high, size_t bin_count, size_t count,
                           cl_mem in, size_t in_offset, cl_mem bins,
                           size_t bins_offset, cl_uint wait_count,
                           const cl_event *wait_list, cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    struct owb_array from =
        owb_array("in", in, in_offset, count, owb_size_of(type));
    struct owb_array to =
        owb_array("bins", bins, bins_offset, bin_count, sizeof(cl_uint));
    return owb_end(&call, check_and_count(&call, type, low, high, from, to));
}
