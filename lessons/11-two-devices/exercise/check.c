/* Checks exercise 11, with two contexts on one device. */
#include "answer.h"
#include "tutor.h"

#undef clEnqueueNDRangeKernel
#undef clEnqueueReadBuffer
#undef clFlush
#undef clFinish
#undef clWaitForEvents

static cl_context contexts[2];
static cl_command_queue queues[2];
static cl_kernel kernels[2];

/* How far each worker's kernel has got. One with no share counts as SENT. */
static enum { IDLE, QUEUED, SENT } progress[2];
static bool reading[2]; /* a read has not been waited for */

static int worker_of(cl_command_queue queue)
{
    return queue == queues[1];
}

/* A wait flushes its own queue, but not the other. */
static void note_wait(cl_command_queue queue)
{
    int w = worker_of(queue), other = 1 - w;
    reading[w] = false;
    if (progress[w] == IDLE)
        return;
    progress[w] = SENT;
    EXPECT(progress[other] != IDLE,
           "The host waited for worker %d before it had started worker %d, so "
           "the two\ntake turns. A blocking read is a wait too.",
           w, other);
    EXPECT(progress[other] == SENT,
           "The host waited for worker %d before it had flushed worker %d's "
           "queue.\nA driver may hold that kernel back all the while.",
           w, other);
}

cl_int watched_launch(cl_command_queue queue, cl_kernel kernel,
                      cl_uint dimensions, const size_t *offset,
                      const size_t *global, const size_t *group, cl_uint waits,
                      const cl_event *wait_list, cl_event *event)
{
    if (progress[worker_of(queue)] == IDLE)
        progress[worker_of(queue)] = QUEUED;
    return clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                  group, waits, wait_list, event);
}

cl_int watched_read(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                    size_t offset, size_t size, void *to, cl_uint waits,
                    const cl_event *wait_list, cl_event *event)
{
    if (blocking)
        note_wait(queue);
    else
        reading[worker_of(queue)] = true;
    return clEnqueueReadBuffer(queue, buffer, blocking, offset, size, to, waits,
                               wait_list, event);
}

cl_int watched_flush(cl_command_queue queue)
{
    if (progress[worker_of(queue)] == QUEUED)
        progress[worker_of(queue)] = SENT;
    return clFlush(queue);
}

cl_int watched_finish(cl_command_queue queue)
{
    note_wait(queue);
    return clFinish(queue);
}

cl_int watched_wait(cl_uint count, const cl_event *events)
{
    /* A bad event is left for clWaitForEvents to report. */
    cl_command_queue queue;
    if (count > 0 && events &&
        clGetEventInfo(events[0], CL_EVENT_COMMAND_QUEUE,
                       sizeof(cl_command_queue), &queue, NULL) == CL_SUCCESS)
        note_wait(queue);
    return clWaitForEvents(count, events);
}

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
    progress[0] = split > 0 ? IDLE : SENT;
    progress[1] = split < count ? IDLE : SENT;
    mark_objects();
    share(contexts, queues, kernels, in, out, count, split);
    for (int w = 0; w < 2; w++)
        EXPECT(!reading[w],
               "share returned without waiting for worker %d's read.", w);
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
