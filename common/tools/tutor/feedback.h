/* Compare results in host memory. On a difference, say where it is, how many
 * there are and what pattern they make, and exit with 1. */
#ifndef TUTOR_FEEDBACK_H
#define TUTOR_FEEDBACK_H

#include "opencl_api.h"

enum element_type { BYTES, INTS, UINTS, FLOATS };

struct array {
    const char *name;
    enum element_type type;
    const void *values;
    size_t count;
};

/* What the feedback knows about the current case. begin_case clears it. */
extern struct layout {
    size_t group;           /* elements to a work-group; run_kernel sets it */
    size_t width;           /* elements to a row, to name a row and a column */
    void (*inputs)(size_t); /* prints an element's inputs in place of the kit */
} layout;

/* `tolerance` is that of is_close, and 0 for whole numbers. */
void expect_array(const char *name, enum element_type type, const void *got,
                  const void *expected, size_t count, double tolerance);

/* `got` has `size` bytes, and starts with `expected` and its final zero. */
void expect_text(const char *name, const char *got, size_t size,
                 const char *expected);

/* `got`, which is what `what` returned, is the status `expected`. */
void expect_cl_status(const char *what, cl_int got, cl_int expected);

/* For the rest of the kit. */
size_t element_size(enum element_type type);
double element_at(struct array array, size_t i);
void print_element(struct array array, size_t i);

#endif
