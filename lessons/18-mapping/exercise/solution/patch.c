/* Exercise 18: send only the part of a table that has changed. */
#include "workbook.h"

void update_patch(cl_command_queue queue, cl_mem buffer, size_t pitch,
                  const cl_int *table, size_t columns, size_t x, size_t y,
                  size_t width, size_t height)
{
    /* The corner is the same on both sides. Only the pitches differ. */
    size_t corner[3] = {x * sizeof(cl_int), y, 0};
    size_t region[3] = {width * sizeof(cl_int), height, 1};
    size_t host_pitch = columns * sizeof(cl_int);
    CL_CHECK(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, corner, corner,
                                      region, pitch, 0, host_pitch, 0, table, 0,
                                      NULL, NULL));
}
