#include "workbook.h"

cl_event enqueue_diamond(cl_command_queue queue, cl_kernel top, cl_kernel left,
                         cl_kernel right, cl_kernel bottom, size_t n,
                         cl_event ready);

/* A missing wait often gives the right numbers by luck. So these two calls pass
 * through the checker, which notes who waits for whom. */
cl_int watched_launch(cl_command_queue queue, cl_kernel kernel,
                      cl_uint dimensions, const size_t *offset,
                      const size_t *items, const size_t *group, cl_uint waits,
                      const cl_event *wait_list, cl_event *event);
cl_int watched_release(cl_event event);
#define clEnqueueNDRangeKernel watched_launch
#define clReleaseEvent watched_release

/* These could give a right order too, but the checker would not see it. */
cl_int refuse_command(cl_command_queue queue, cl_uint waits,
                      const cl_event *wait_list, cl_event *event);
#define clEnqueueBarrierWithWaitList refuse_command
#define clEnqueueMarkerWithWaitList refuse_command
