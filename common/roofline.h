/* A device's two speed limits, measured as lesson 25 measures them. */
#ifndef WORKBOOK_ROOFLINE_H
#define WORKBOOK_ROOFLINE_H

#include "timing.h"

/* A kernel that runs into one of the limits, ready to be timed. */
struct probe {
    struct task task;
    double work; /* bytes read and written, or operations, in one run */
    cl_kernel kernel;
    cl_mem buffers[2];
    size_t work_items, group;
};

/* A copy that reads and writes about `bytes` in all, so that caches help it as
 * much as they help a job of that size. It is cut down to what the device can
 * copy in a moment. */
struct probe *copy_probe(cl_command_queue queue, double bytes);

/* Float multiplications and additions that never wait for memory. */
struct probe *arithmetic_probe(cl_command_queue queue);

void release_probe(struct probe *probe);

#endif
