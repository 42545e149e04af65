/* Exercise 17: make four kernels safe on an out-of-order queue. */
#include "workbook.h"

/* Enqueue a kernel behind `count` events, and return its own. */
static cl_event launch(cl_command_queue queue, cl_kernel kernel, size_t n,
                       cl_uint count, const cl_event *wait_list)
{
    size_t group = 1;
    cl_event event;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, &group, count,
                                    wait_list, &event));
    return event;
}

cl_event enqueue_diamond(cl_command_queue queue, cl_kernel top, cl_kernel left,
                         cl_kernel right, cl_kernel bottom, size_t n,
                         cl_event ready)
{
    cl_event split = launch(queue, top, n, 1, &ready);
    cl_event sides[2];
    sides[0] = launch(queue, left, n, 1, &split);
    sides[1] = launch(queue, right, n, 1, &split);
    cl_event done = launch(queue, bottom, n, 2, sides);

    /* The driver keeps an event for as long as a command needs it. */
    CL_CHECK(clReleaseEvent(sides[1]));
    CL_CHECK(clReleaseEvent(sides[0]));
    CL_CHECK(clReleaseEvent(split));
    return done;
}
