#include "workbook.h"

void move_particles(cl_context context, cl_command_queue queue,
                    cl_kernel kernel, size_t count, const int *charges,
                    const float *xyz, const double *speeds, int seconds,
                    cl_mem moved);
