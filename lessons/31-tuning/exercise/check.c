/* Checks exercise 31, with several sizes of matrix and of group. */
#include "tutor.h"

static void try_size(cl_kernel multiply, size_t side, cl_uint n)
{
    begin_case("n = %u, SIDE = %zu", n, side);
    size_t count = (size_t)n * n;
    cl_float *a_values = random_floats(count, 1, 2);
    cl_float *b_values = random_floats(count, 1, 2);
    cl_float *expected = case_memory(count, sizeof *expected);
    for (size_t i = 0; i < count; i++) {
        expected[i] = 0;
        for (size_t k = 0; k < n; k++)
            expected[i] += a_values[i / n * n + k] * b_values[k * n + i % n];
    }

    cl_mem a = input_buffer("a", FLOATS, a_values, count);
    cl_mem b = input_buffer("b", FLOATS, b_values, count);
    cl_mem c = output_buffer("c", FLOATS, count);
    SET_ARGUMENTS(multiply, ARG(n), ARG(a), ARG(b), ARG(c));
    run_kernel_2d(multiply, n, n, side, side);
    layout.width = n;
    expect_buffer(c, expected, 1e-5);
}

/* A second barrier would give right results with one side, so count them in the
 * text: all that follow the start of the kernel's first loop. */
static void expect_one_barrier(void)
{
    begin_case("the barriers in the loop");
    struct source source = read_source_at(exercise.answer);
    const char *at = strstr(source.text, "kernel void multiply");
    at = at ? strstr(at, "for (") : NULL;
    int barriers = 0;
    while (at && (at = strstr(at + 1, "barrier(CLK_")))
        barriers++;
    free_source(source);
    EXPECT(barriers <= 1,
           "The results are right, but with %d barriers. Fill the side that "
           "nobody\nis reading, and one is enough.",
           barriers);
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    size_t most;
    CL_CHECK(clGetDeviceInfo(exercise.device, CL_DEVICE_MAX_WORK_GROUP_SIZE,
                             sizeof most, &most, NULL));
    /* Groups of one are for a device that allows no more. */
    const struct {
        size_t side;
        const char *options;
    } builds[] = {{4, "-DSIDE=4"}, {3, "-DSIDE=3"}, {1, "-DSIDE=1"}};
    for (size_t i = 0; i < sizeof builds / sizeof *builds; i++) {
        size_t side = builds[i].side;
        if (side * side > most || (side == 1 && most >= 9))
            continue;
        cl_kernel multiply = answer_kernel("multiply", builds[i].options);
        try_size(multiply, side, 12);
        try_size(multiply, side, 13);
        try_size(multiply, side, 1);
    }
    expect_one_barrier();
    return end_exercise();
}
