/* Checks exercise 31, with several sizes of matrix and of group. */
#include "tutor.h"

/* One side with two barriers gives right results too. The loop may have one for
 * each step, and we allow two more outside it. */
static void expect_one_barrier_a_step(size_t side, const char *options)
{
    cl_uint n = 24;
    begin_case("n = %u, SIDE = %zu, counting barriers", n, side);
    size_t count = (size_t)n * n, steps = n / side;
    cl_mem a = input_buffer("a", FLOATS, random_floats(count, 1, 2), count);
    cl_mem b = input_buffer("b", FLOATS, random_floats(count, 1, 2), count);
    cl_mem c = output_buffer("c", FLOATS, count);
    cl_kernel multiply = counting_kernel("multiply", options);
    SET_COUNTED_ARGUMENTS(multiply, ARG(n), ARG(a), ARG(b), ARG(c));
    size_t barriers = count_barriers(multiply, side, side);

    EXPECT(barriers <= steps + 2,
           "The results are right, but each work-item passed %zu barriers in "
           "%zu steps.\nFill the side that nobody is reading, and one for each "
           "step is enough.",
           barriers, steps);
    EXPECT(barriers + 1 >= steps,
           "The results are right, but there are too few barriers: %zu in %zu "
           "steps.\nShare each slice through local memory.",
           barriers, steps);
}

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
    SET_COUNTED_ARGUMENTS(multiply, ARG(n), ARG(a), ARG(b), ARG(c));
    run_kernel_2d(multiply, n, n, side, side);
    layout.width = n;
    expect_buffer(c, expected, 1e-5);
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
    size_t last = 0;
    for (size_t i = 0; i < sizeof builds / sizeof *builds; i++) {
        size_t side = builds[i].side;
        if (side * side > most || (side == 1 && most >= 9))
            continue;
        cl_kernel multiply = answer_kernel("multiply", builds[i].options);
        try_size(multiply, side, 12);
        try_size(multiply, side, 13);
        try_size(multiply, side, 1);
        last = i;
    }
    expect_one_barrier_a_step(builds[last].side, builds[last].options);
    return end_exercise();
}
