/* Exercise 09: a ring of readings in a buffer. */
#include "workbook.h"

/* How many of `count` readings lie between `start` and the buffer's end. */
static size_t before_end(size_t places, size_t start, size_t count)
{
    return count < places - start ? count : places - start;
}

/* The transfers don't block, so that the host waits once and not twice. */
void ring_put(cl_command_queue queue, cl_mem ring, size_t places, size_t start,
              const cl_int *readings, size_t count)
{
    size_t head = before_end(places, start, count);
    const cl_int *rest = readings + head;
    CL_CHECK(clEnqueueWriteBuffer(queue, ring, CL_FALSE, start * sizeof(cl_int),
                                  head * sizeof(cl_int), readings, 0, NULL,
                                  NULL));
    if (count > head)
        CL_CHECK(clEnqueueWriteBuffer(queue, ring, CL_FALSE, 0,
                                      (count - head) * sizeof(cl_int), rest, 0,
                                      NULL, NULL));
    CL_CHECK(clFinish(queue)); /* The caller may now change `readings`. */
}

void ring_get(cl_command_queue queue, cl_mem ring, size_t places, size_t start,
              cl_int *readings, size_t count)
{
    size_t head = before_end(places, start, count);
    size_t offset = start * sizeof(cl_int);
    CL_CHECK(clEnqueueReadBuffer(queue, ring, CL_FALSE, offset,
                                 head * sizeof(cl_int), readings, 0, NULL,
                                 NULL));
    if (count > head)
        CL_CHECK(clEnqueueReadBuffer(queue, ring, CL_FALSE, 0,
                                     (count - head) * sizeof(cl_int),
                                     readings + head, 0, NULL, NULL));
    CL_CHECK(clFinish(queue)); /* The caller may now look at `readings`. */
}
