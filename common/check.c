#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *error_name(cl_int status)
{
    return status == CL_SUCCESS ? "CL_SUCCESS" : "an OpenCL error";
}

void report_error(const char *file, int line, const char *call, cl_int status)
{
    fflush(stdout);
    fprintf(stderr, "%s:%d: %.*s failed: %s (%d)\n", file, line,
            (int)strcspn(call, "( "), call, error_name(status), status);
}

void check_status(const char *file, int line, const char *call, cl_int status)
{
    if (status == CL_SUCCESS)
        return;
    report_error(file, line, call, status);
    exit(EXIT_FAILURE);
}
