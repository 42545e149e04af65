#define CL_TARGET_OPENCL_VERSION 300
#include "workbook.h"

cl_kernel load_kernel(cl_context context, cl_device_id device,
                      const cl_uint *words, size_t count);

/* A driver may take part of a module without complaint, so the checker looks at
 * the length first. */
__typeof__(clCreateProgramWithIL) watched_create;
#ifndef IN_CHECKER
#define clCreateProgramWithIL watched_create
#endif
