/* Buffers that notice misuse. They last until the case ends.
 *
 * Each is a sub-buffer with a guard zone on either side. Under Oclgrind, which
 * knows the bounds of whole buffers only, each is a buffer of its exact size.
 * `count` is at least 1, and `name` is what the reader's file calls it. */
#ifndef TUTOR_BUFFERS_H
#define TUTOR_BUFFERS_H

#include "feedback.h"

/* A copy of `values` that the answer must leave unchanged. */
cl_mem input_buffer(const char *name, enum element_type type,
                    const void *values, size_t count);

/* A copy of `values` that the answer may change. */
cl_mem inout_buffer(const char *name, enum element_type type,
                    const void *values, size_t count);

/* Full of poison. */
cl_mem output_buffer(const char *name, enum element_type type, size_t count);

/* Check every guard and every input, then return what `buffer` holds, in
 * memory that lasts until the case ends. */
void *read_buffer(cl_mem buffer);

/* read_buffer, then expect_array. */
void expect_buffer(cl_mem buffer, const void *expected, double tolerance);

/* For the rest of the kit: print element `i` of each input that has `count`
 * elements; check the buffers a last time and release them. */
void print_inputs(size_t i, size_t count);
void release_buffers(void);

#endif
