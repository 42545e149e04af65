/* Exercise 21: link a user's formula into a kernel that is compiled already. */
#include "workbook.h"

cl_program plug_in(cl_context context, cl_device_id device, cl_program plotter,
                   const char *formula)
{
    char *text = format_string("int formula(int x) { return %s; }", formula);
    const char *strings[] = {text};
    cl_int status;
    cl_program function =
        clCreateProgramWithSource(context, 1, strings, NULL, &status);
    CL_CHECK_STATUS("clCreateProgramWithSource", status);
    free(text);

    /* Oclgrind answers a mistake with clBuildProgram's status. */
    status = clCompileProgram(function, 1, &device, "-cl-std=CL1.2", 0, NULL,
                              NULL, NULL, NULL);
    if (status == CL_COMPILE_PROGRAM_FAILURE ||
        status == CL_BUILD_PROGRAM_FAILURE) {
        CL_CHECK(clReleaseProgram(function)); /* a failed one counts too */
        return NULL;
    }
    CL_CHECK_STATUS("clCompileProgram", status);

    /* The link makes a new program, and leaves its inputs as they were. */
    cl_program parts[] = {function, plotter};
    cl_program program =
        clLinkProgram(context, 1, &device, NULL, 2, parts, NULL, NULL, &status);
    CL_CHECK_STATUS("clLinkProgram", status);
    CL_CHECK(clReleaseProgram(function));
    return program;
}
