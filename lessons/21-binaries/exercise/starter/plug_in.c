/* Exercise 21: link a user's formula into a kernel that is compiled already.
 *
 * `plotter` is a compiled object whose kernel calls `int formula(int x)`. The
 * text in `formula` is an expression in x, such as "x * x + 1". Return a
 * program, ready to run, in which the function returns that expression.
 *
 * Users make mistakes: if the formula does not compile, return NULL. Any other
 * failure is fatal. The caller uses `plotter` again for the next formula, and
 * releases the program that you return. Release all else that you create. */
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

    /* TODO: this is only text, and it has no kernel. */
    (void)device;
    (void)plotter;
    return function;
}
