/* The error helper: turn an OpenCL status into where, what, why and what to
 * try. */
#ifndef WORKBOOK_CHECK_H
#define WORKBOOK_CHECK_H

#include "opencl_api.h"

/* For a call that returns its status: CL_CHECK(clFinish(queue)); */
#define CL_CHECK(call) check_status(__FILE__, __LINE__, #call, (call))

/* For a call that returns an object and stores its status in a variable:
 * CL_CHECK_STATUS("clCreateBuffer", status); */
#define CL_CHECK_STATUS(call_name, status)                                     \
    check_status(__FILE__, __LINE__, (call_name), (status))

/* Return if `status` is CL_SUCCESS. Otherwise report it and exit with 1. */
void check_status(const char *file, int line, const char *call, cl_int status);

/* Print the report to stderr and carry on. `call` is the function's name, or
 * the text of a whole call that starts with it. */
void report_error(const char *file, int line, const char *call, cl_int status);

/* "CL_INVALID_VALUE" for -30, and so on. Never NULL. */
const char *error_name(cl_int status);

#endif
