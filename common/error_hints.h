/* One code means different things from different calls. A hint says what it
 * most likely means from one of them. */
#ifndef WORKBOOK_ERROR_HINTS_H
#define WORKBOOK_ERROR_HINTS_H

#include "error_table.h"

struct error_hint {
    const char *calls; /* see calls_include */
    int number;
    struct advice advice;
};

extern const struct error_hint error_hints[];
extern const size_t error_hint_count;

/* The hint for this call and number, or else the general advice for the
 * number. Never NULL, even for a number that OpenCL doesn't define. */
const struct advice *find_advice(const char *call, int number);

#endif
