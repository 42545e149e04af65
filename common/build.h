/* Build a kernel file, and show the compiler's log when that fails. */
#ifndef WORKBOOK_BUILD_H
#define WORKBOOK_BUILD_H

#include "opencl_api.h"
#include "source.h"

/* CL_CHECK for clBuildProgram and clCompileProgram. A failure also prints the
 * whole build log, with the real file names and lines. */
#define CL_CHECK_BUILD(call_name, status, program, device, source)             \
    check_build(__FILE__, __LINE__, (call_name), (status), (program),          \
                (device), (source))

void check_build(const char *file, int line, const char *call, cl_int status,
                 cl_program program, cl_device_id device, struct source source);

/* Print a build log to stderr. Where the driver used its own name for the
 * source, put the real file and line, and quote that line. */
void print_build_log(const char *log, struct source source);

/* Read the kernel file called `name` beside the program and build it for
 * `device`, or exit with 1. `options` may be NULL; -cl-std=CL1.2 is added
 * unless they name a standard. Release the result with clReleaseProgram. */
cl_program build_program(cl_context context, cl_device_id device,
                         const char *name, const char *options);

/* The same for a source that has been read already. */
cl_program build_source(cl_context context, cl_device_id device,
                        struct source source, const char *options);

#endif
