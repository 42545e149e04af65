/* Build and run kernels. They last until end_exercise. */
#ifndef TUTOR_KERNELS_H
#define TUTOR_KERNELS_H

#include "opencl_api.h"

/* A new kernel from the reader's file, or from `file` beside check.c. A file
 * is built once for each value of `options`, which may be NULL. */
cl_kernel answer_kernel(const char *name, const char *options);
cl_kernel given_kernel(const char *file, const char *name, const char *options);

/* As answer_kernel, with the text `prelude` put before the reader's file. */
cl_kernel answer_kernel_after(const char *prelude, const char *name,
                              const char *options);

/* Set all of a kernel's arguments, in order:
 * SET_ARGUMENTS(kernel, ARG(buffer), ARG(n), LOCAL_ARG(bytes)); */
struct argument {
    size_t size;
    const void *value;
};
/* clang-format off */
#define ARG(variable) {sizeof(variable), &(variable)}
#define LOCAL_ARG(bytes) {(bytes), NULL}
/* clang-format on */
#define SET_ARGUMENTS(kernel, ...)                                             \
    do {                                                                       \
        const struct argument list_[] = {__VA_ARGS__};                         \
        set_arguments((kernel), list_, sizeof list_ / sizeof list_[0]);        \
    } while (0)
void set_arguments(cl_kernel kernel, const struct argument *list, size_t count);

/* Run `items` work-items, rounded up to whole groups, and wait for them. A
 * group size of 0 leaves the choice to the driver, and rounds nothing. */
void run_kernel(cl_kernel kernel, size_t items, size_t group);
void run_kernel_2d(cl_kernel kernel, size_t width, size_t height,
                   size_t group_width, size_t group_height);

/* For end_exercise. */
void release_kernels(void);

#endif
