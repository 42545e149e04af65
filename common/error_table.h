/* Every OpenCL error code, with what it means. The numbers are plain ints, so
 * that `make explain` works on a machine with no OpenCL header. */
#ifndef WORKBOOK_ERROR_TABLE_H
#define WORKBOOK_ERROR_TABLE_H

#include <stdbool.h>
#include <stddef.h>

/* The `calls` of a code that almost every call can return. */
#define ANY_CALL "cl*"

struct advice {
    const char *cause;
    const char *fix; /* reads on from "Try: " */
    int lesson;
};

struct error_code {
    int number;
    const char *name;
    const char *meaning;
    struct advice advice; /* for a call that has no hint of its own */
    const char *calls;    /* those that return it; see calls_include */
};

extern const struct error_code error_codes[];
extern const size_t error_code_count;

/* The entry for a number, or NULL. */
const struct error_code *find_error_code(int number);

/* `calls` holds names with spaces between them. One * in a name stands for any
 * letters, so "clFinish clGet*Info" includes clGetDeviceInfo. */
bool calls_include(const char *calls, const char *call);

#endif
