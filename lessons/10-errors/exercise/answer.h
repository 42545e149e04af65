#include "workbook.h"

cl_int run_named(cl_context context, cl_command_queue queue, cl_program program,
                 const char *name, const cl_int *in, cl_int *out, cl_int count);

/* Releasing NULL fails in silence unless somebody looks, so check.c does. */
cl_int watched_release_buffer(cl_mem buffer);
cl_int watched_release_kernel(cl_kernel kernel);
#define clReleaseMemObject watched_release_buffer
#define clReleaseKernel watched_release_kernel
