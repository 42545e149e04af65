/* Checks a kernel that multiplies an array by a number. */
#include "tutor.h"

static void try_size(cl_kernel scale, cl_uint n, size_t group)
{
    cl_float factor = random_float(2, 9);
    begin_case("n = %u, factor = %g, groups of %zu", n, factor, group);
    cl_float *values = random_floats(n, -100, 100);
    cl_float *expected = case_memory(n, sizeof *expected);
    for (size_t i = 0; i < n; i++)
        expected[i] = factor * values[i];

    cl_mem x = input_buffer("x", FLOATS, values, n);
    cl_mem y = output_buffer("y", FLOATS, n);
    SET_ARGUMENTS(scale, ARG(x), ARG(factor), ARG(y), ARG(n));
    run_kernel(scale, n, group);
    expect_buffer(y, expected, 1e-6);
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    cl_kernel scale = answer_kernel("scale", NULL);
    size_t group = fit_group_size(scale, exercise.device, 16);
    for (int i = 0; i < AWKWARD_SIZES; i++)
        try_size(scale, (cl_uint)awkward_size(i, group), group);
    return end_exercise();
}
