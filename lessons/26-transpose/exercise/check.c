/* Checks exercise 26, with pictures that are neither square nor whole tiles. */
#include "tutor.h"

static void try_size(cl_kernel turn, cl_uint rows, cl_uint columns, size_t side)
{
    begin_case("%u rows of %u pixels, groups of %zu x %zu", rows, columns, side,
               side);
    size_t count = (size_t)rows * columns;
    cl_uint *pixels = random_uints(count);
    cl_uint *expected = case_memory(count, sizeof *expected);
    for (size_t y = 0; y < columns; y++)
        for (size_t x = 0; x < rows; x++)
            expected[y * rows + x] = pixels[(rows - 1 - x) * columns + y];

    cl_mem in = input_buffer("in", UINTS, pixels, count);
    cl_mem out = output_buffer("out", UINTS, count);
    SET_ARGUMENTS(turn, ARG(in), ARG(out), ARG(rows), ARG(columns));
    run_kernel_2d(turn, columns, rows, side, side);
    layout.width = rows;
    expect_buffer(out, expected, 0);
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    cl_kernel turn = answer_kernel("turn", NULL);
    size_t side = 16;
    while (side * side > fit_group_size(turn, exercise.device, 256))
        side /= 2;
    try_size(turn, 16, 32, side);
    try_size(turn, 2, 3, side);
    try_size(turn, 37, 17, side);
    try_size(turn, 1, 1, side);
    try_size(turn, 1, 41, side);
    return end_exercise();
}
