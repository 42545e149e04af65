/* Where the bins of a histogram start. This header is not installed. */
#ifndef WORKBOOK_EDGES_H
#define WORKBOOK_EDGES_H

#include "core/core.h"

/* Read the caller's ends, and refuse a range that can't be cut into bins. A
 * narrow type gives a range of ints, or of floats. */
cl_int owb_read_range(const struct owb_call *call, enum owb_type type,
                      const void *low, const void *high, size_t bin_count,
                      struct owb_range *range);

/* The least value of each bin, in a buffer that the handle keeps until it is
 * asked for another range. */
cl_int owb_edges(struct owb *owb, const struct owb_range *range, cl_mem *edges);

/* For the estimate (x - low) * scale of the bin of x, in doubles for doubles
 * and otherwise in floats. It is off by less than `margin` bins. */
struct owb_estimate {
    double scale;
    cl_float margin;
};
struct owb_estimate owb_estimate(const struct owb_range *range);

#endif
