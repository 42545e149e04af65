/* Exercise 17: make four kernels safe on an out-of-order queue.
 *
 *           top           reads the input, which is there once `ready` is done
 *          /   \          and writes one buffer
 *       left   right      both read what top wrote, and write separate buffers
 *          \   /
 *          bottom         reads what left and right wrote
 *
 * Their arguments are set. This function is right only on an in-order queue.
 * Give each launch the wait list that it needs, and leave left and right free
 * to overlap. Return the event of bottom, and release the others that you ask
 * for. `ready` is the caller's. Use no marker or barrier, and no call that
 * makes the host wait. */
#include "workbook.h"

cl_event enqueue_diamond(cl_command_queue queue, cl_kernel top, cl_kernel left,
                         cl_kernel right, cl_kernel bottom, size_t n,
                         cl_event ready)
{
    (void)ready; /* TODO */
    size_t group = 1;
    cl_event done;
    CL_CHECK(
        clEnqueueNDRangeKernel(queue, top, 1, NULL, &n, &group, 0, NULL, NULL));
    CL_CHECK(clEnqueueNDRangeKernel(queue, left, 1, NULL, &n, &group, 0, NULL,
                                    NULL));
    CL_CHECK(clEnqueueNDRangeKernel(queue, right, 1, NULL, &n, &group, 0, NULL,
                                    NULL));
    CL_CHECK(clEnqueueNDRangeKernel(queue, bottom, 1, NULL, &n, &group, 0, NULL,
                                    &done));
    return done;
}
