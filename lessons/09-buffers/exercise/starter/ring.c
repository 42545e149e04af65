/* Exercise 09: a ring of readings in a buffer.
 *
 * `ring` holds `places` ints, and after the last place comes place 0 again.
 * Putting the readings a, b, c, d at place 6 of 8 gives
 *
 *     c d . . . . a b
 *
 * and getting four from place 6 gives a, b, c, d back. `start` is less than
 * `places`, and `count` is from 1 to `places`.
 *
 * Write both functions. Leave the other places as they are. The caller may use
 * or change `readings` as soon as either returns. Some drivers refuse a
 * transfer of 0 bytes, so don't ask for one. */
#include "workbook.h"

void ring_put(cl_command_queue queue, cl_mem ring, size_t places, size_t start,
              const cl_int *readings, size_t count)
{
    (void)places; /* TODO: this is wrong even before the ring wraps round. */
    CL_CHECK(clEnqueueWriteBuffer(queue, ring, CL_FALSE, start, count, readings,
                                  0, NULL, NULL));
}

void ring_get(cl_command_queue queue, cl_mem ring, size_t places, size_t start,
              cl_int *readings, size_t count)
{
    (void)places; /* TODO: and so is this. */
    CL_CHECK(clEnqueueReadBuffer(queue, ring, CL_FALSE, start, count, readings,
                                 0, NULL, NULL));
}
