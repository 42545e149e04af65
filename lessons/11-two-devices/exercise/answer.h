#include "workbook.h"

void share(const cl_context contexts[2], const cl_command_queue queues[2],
           const cl_kernel kernels[2], const cl_int *in, cl_int *out,
           size_t count, size_t split);

/* Workers that take turns get the right numbers too, so check.c watches the
 * order in which the answer starts and waits. */
cl_int watched_launch(cl_command_queue queue, cl_kernel kernel,
                      cl_uint dimensions, const size_t *offset,
                      const size_t *global, const size_t *group, cl_uint waits,
                      const cl_event *wait_list, cl_event *event);
cl_int watched_read(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                    size_t offset, size_t size, void *to, cl_uint waits,
                    const cl_event *wait_list, cl_event *event);
cl_int watched_flush(cl_command_queue queue);
cl_int watched_finish(cl_command_queue queue);
cl_int watched_wait(cl_uint count, const cl_event *events);
#define clEnqueueNDRangeKernel watched_launch
#define clEnqueueReadBuffer watched_read
#define clFlush watched_flush
#define clFinish watched_finish
#define clWaitForEvents watched_wait
