/* Count the barriers that the reader's kernel passes. */
#ifndef TUTOR_BARRIERS_H
#define TUTOR_BARRIERS_H

#include "opencl_api.h"

/* Like answer_kernel, but for count_barriers. Check the results with the plain
 * kernel first, so that the reader hears of mistakes in the file as written. */
cl_kernel counting_kernel(const char *name, const char *options);

/* Run one group of a counting kernel whose arguments are set. Return how many
 * barriers a work-item passed, in the kernel and in the functions it calls. */
size_t count_barriers(cl_kernel kernel, size_t group_width,
                      size_t group_height);

#endif
