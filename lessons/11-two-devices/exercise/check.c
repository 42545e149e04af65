/* Checks exercise 11, with two contexts on one device. */
#include "answer.h"
#include "tutor.h"

static cl_context contexts[2];
static cl_command_queue queues[2];
static cl_kernel kernels[2];

static void hire(int w, const char *options)
{
    cl_int status;
    contexts[w] =
        clCreateContext(NULL, 1, &exercise.device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    queues[w] = clCreateCommandQueue(contexts[w], exercise.device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program =
        build_program(contexts[w], exercise.device, "cube.cl", options);
    kernels[w] = clCreateKernel(program, "cube", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clReleaseProgram(program));
}

static void try_split(size_t count, size_t split)
{
    begin_case("count = %zu, split = %zu; a result's last digit is its worker",
               count, split);
    cl_int *in = random_ints(count, 1, 500);
    cl_int *expected = case_memory(count, sizeof *expected);
    for (size_t i = 0; i < count; i++)
        expected[i] = in[i] * in[i] * in[i] * 10 + (i >= split);

    cl_int *out = case_memory(count + 1, sizeof *out);
    poison(out, (count + 1) * sizeof *out);
    mark_objects();
    share(contexts, queues, kernels, in, out, count, split);
    expect_array("out", INTS, out, expected, count, 0);
    EXPECT((cl_uint)out[count] == POISON, "out was written past the end.");
    expect_no_leaks();
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    hire(0, "-DWORKER=0");
    hire(1, "-DWORKER=1");
    try_split(101, 70);
    try_split(101, 31);
    try_split(2, 1);
    try_split(31, 31);
    try_split(1, 0);
    for (int w = 0; w < 2; w++) {
        CL_CHECK(clReleaseKernel(kernels[w]));
        CL_CHECK(clReleaseCommandQueue(queues[w]));
        CL_CHECK(clReleaseContext(contexts[w]));
    }
    return end_exercise();
}
