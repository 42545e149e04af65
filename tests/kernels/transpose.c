/* transpose against two loops on the host. */
#include "support/trial.h"

#include "transpose/transpose.h"

static void try_size(struct trial *trial, struct transpose *transpose,
                     enum kernel_shape shape, size_t rows, size_t columns)
{
    size_t count = rows * columns, size = count * sizeof(float);
    float *values = allocate(count, sizeof *values);
    float *expected = allocate(count, sizeof *expected);
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            expected[x * rows + y] = values[y * columns + x] =
                random_float(-1, 1);
    cl_mem in = guarded_buffer(trial, values, size);
    cl_mem out = guarded_buffer(trial, NULL, size);
    check_launch(
        transpose_enqueue(transpose, trial->queue, in, rows, columns, out));

    bool right = read_and_release(trial, out, values, size);
    right &= read_and_release(trial, in, NULL, size);
    expect(trial, right && close_floats("out", values, expected, count, 0),
           "%s, %zu x %zu", shape_name(shape), rows, columns);
    free(expected);
    free(values);
}

static void try_bad_input(struct trial *trial, struct transpose *transpose)
{
    cl_command_queue queue = trial->queue;
    cl_mem tiny = guarded_buffer(trial, NULL, 4);
    cl_mem large = guarded_buffer(trial, NULL, 40000);
    const struct {
        cl_mem in, out;
        size_t rows, columns;
        cl_int status;
        const char *what;
    } cases[] = {
        {tiny, large, 100, 100, CL_INVALID_BUFFER_SIZE, "a short input"},
        {large, tiny, 100, 100, CL_INVALID_BUFFER_SIZE, "a short output"},
        {tiny, large, SIZE_MAX / 2 + 2, 2, CL_INVALID_BUFFER_SIZE, "overflow"},
        {large, large, 10, 10, CL_MEM_COPY_OVERLAP, "one buffer for both"},
        {NULL, NULL, 0, 7, CL_SUCCESS, "no matrix at all"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(trial,
               transpose_enqueue(transpose, queue, cases[i].in, cases[i].rows,
                                 cases[i].columns,
                                 cases[i].out) == cases[i].status,
               "%s", cases[i].what);
    CL_CHECK(clReleaseMemObject(large));
    CL_CHECK(clReleaseMemObject(tiny));
}

int main(int argc, char **argv)
{
    struct trial trial = begin_trial("transpose", argc, argv);
    static const size_t edges[][2] = {{0, 5},   {5, 0},   {1, 1},   {1, 130},
                                      {130, 1}, {64, 64}, {65, 131}};
    size_t most = trial.small ? 100 : 2100;

    for (enum kernel_shape shape = SHAPE_GPU; shape <= SHAPE_CPU; shape++) {
        struct transpose transpose;
        check_create(transpose_create(&transpose, trial.context, trial.device,
                                      trial.source.text, shape),
                     trial.source);
        for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
            try_size(&trial, &transpose, shape, edges[i][0], edges[i][1]);
        for (int i = 0; i < (trial.small ? 3 : 80); i++) {
            size_t rows = awkward_size(most);
            try_size(&trial, &transpose, shape, rows, awkward_size(most));
        }
        if (!trial.small) {
            try_size(&trial, &transpose, shape, 1999, 1031);
            try_size(&trial, &transpose, shape, 2, 500009);
        }
        try_bad_input(&trial, &transpose);
        check_launch(transpose_release(&transpose));
    }
    return end_trial(&trial);
}
