/* Lesson 17: let commands overlap, and draw when each of them ran. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdatomic.h>

#include "timeline.h"
#include "timing.h"
#include "workbook.h"

static const char usage[] = "lesson [N]   stir 4 batches of N (2000000)";

struct job {
    cl_context context;
    cl_kernel kernel;
    size_t n, group; /* numbers in a batch, and in a work-group */
    cl_mem buffers[BATCHES];
    cl_uint *in, *out, *expected; /* each holds batch after batch */
};

/* The driver may call this at any moment, from a thread of its own. */
static void CL_CALLBACK count_arrival(cl_event event, cl_int state, void *count)
{
    (void)event;
    (void)state; /* a failure is for clWaitForEvents to report */
    atomic_fetch_add((atomic_int *)count, 1);
}

/* Write, stir and read one batch. Each command waits for the one before. */
static void enqueue_batch(const struct job *job, size_t b, cl_event gate,
                          const cl_command_queue queues[STAGES],
                          cl_event events[STAGES])
{
    size_t bytes = job->n * sizeof(cl_uint);
    size_t items = (job->n + job->group - 1) / job->group * job->group;
    CL_CHECK(clEnqueueWriteBuffer(queues[WRITE], job->buffers[b], CL_FALSE, 0,
                                  bytes, job->in + b * job->n,
                                  /*wait for*/ 1, &gate, &events[WRITE]));
    CL_CHECK(clSetKernelArg(job->kernel, 0, sizeof(cl_mem), &job->buffers[b]));
    CL_CHECK(clEnqueueNDRangeKernel(
        queues[STIR], job->kernel, 1, NULL, &items, &job->group,
        /*wait for*/ 1, &events[WRITE], &events[STIR]));
    CL_CHECK(clEnqueueReadBuffer(queues[READ], job->buffers[b], CL_FALSE, 0,
                                 bytes, job->out + b * job->n,
                                 /*wait for*/ 1, &events[STIR], &events[READ]));
}

/* Do the job with a queue for each stage. With a title, draw the timeline. */
static bool run(const struct job *job, const char *title,
                const cl_command_queue queues[STAGES])
{
    poison(job->out, BATCHES * job->n * sizeof(cl_uint));

    /* 1. Line up every command behind a gate, so that none can start. */
    cl_int status;
    cl_event gate = clCreateUserEvent(job->context, &status);
    CL_CHECK_STATUS("clCreateUserEvent", status);
    cl_event events[BATCHES][STAGES], reads[BATCHES];
    atomic_int arrived = 0;
    for (size_t b = 0; b < BATCHES; b++) {
        enqueue_batch(job, b, gate, queues, events[b]);
        reads[b] = events[b][READ];
        CL_CHECK(
            clSetEventCallback(reads[b], CL_COMPLETE, count_arrival, &arrived));
    }

    /* 2. Open the gate, send every queue on its way, and only then wait. */
    CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    for (int stage = 0; stage < STAGES; stage++)
        CL_CHECK(clFlush(queues[stage]));
    CL_CHECK(clWaitForEvents(BATCHES, reads));

    /* 3. Ask each event when its command ran, in nanoseconds. */
    struct span spans[BATCHES * STAGES];
    for (int i = 0; i < BATCHES * STAGES; i++) {
        cl_event event = events[i / STAGES][i % STAGES];
        CL_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START,
                                         sizeof(cl_ulong), &spans[i].start,
                                         NULL));
        CL_CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END,
                                         sizeof(cl_ulong), &spans[i].end,
                                         NULL));
        CL_CHECK(clReleaseEvent(event));
    }
    CL_CHECK(clReleaseEvent(gate));
    if (title)
        print_timeline(title, spans);

    /* 4. A callback may come after the wait ends. `arrived` must outlive it. */
    while (atomic_load(&arrived) < BATCHES)
        sleep_seconds(0.001);
    return same_uints("out", job->out, job->expected, BATCHES * job->n);
}

/* A queue that notes the times of its commands. */
static cl_command_queue timed_queue(cl_context context, cl_device_id device,
                                    cl_command_queue_properties more)
{
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(
        context, device, CL_QUEUE_PROFILING_ENABLE | more, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    return queue;
}

/* Any number of the kernel's rounds come to one multiplication and one sum. */
static void make_numbers(const struct job *job, cl_uint rounds)
{
    cl_uint times = 1, plus = 0;
    for (cl_uint turn = 0; turn < rounds; turn++) {
        times *= 1664525u;
        plus = plus * 1664525u + 1013904223u;
    }
    for (size_t i = 0; i < BATCHES * job->n; i++) {
        job->in[i] = random_bits();
        job->expected[i] = job->in[i] * times + plus;
    }
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 1, usage);
    cl_uint n = 2000000;
    if (argc > 1)
        n = (cl_uint)parse_number(argv[1], "N", 1, CL_INT_MAX);
    cl_int status;
    cl_device_id device = choose_device();
    require_memory(device, 2, n, sizeof(cl_uint) * 2 * BATCHES);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue three[STAGES];
    for (int stage = 0; stage < STAGES; stage++)
        three[stage] = timed_queue(context, device, 0);
    cl_program program = build_program(context, device, "stir.cl", NULL);
    cl_kernel stir = clCreateKernel(program, "stir", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    /* A GPU needs far more work before its kernel shows on the timeline. */
    cl_uint rounds = device_class(device) == CLASS_GPU ? 4000 : 8;
    CL_CHECK(clSetKernelArg(stir, 1, sizeof n, &n));
    CL_CHECK(clSetKernelArg(stir, 2, sizeof rounds, &rounds));

    /* 5. A buffer for each batch, and pinned host memory (see lesson 18). */
    struct job job = {.context = context, .kernel = stir, .n = n};
    job.group = fit_group_size(stir, device, 256);
    size_t total = BATCHES * job.n, pinned_bytes = 2 * total * sizeof(cl_uint);
    for (size_t b = 0; b < BATCHES; b++) {
        job.buffers[b] = clCreateBuffer(context, CL_MEM_READ_WRITE,
                                        n * sizeof(cl_uint), NULL, &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }
    cl_mem pinned = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, pinned_bytes,
                                   NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    job.in = clEnqueueMapBuffer(three[0], pinned, CL_TRUE,
                                CL_MAP_READ | CL_MAP_WRITE, 0, pinned_bytes, 0,
                                NULL, NULL, &status);
    CL_CHECK_STATUS("clEnqueueMapBuffer", status);
    job.out = job.in + total;
    job.expected = allocate(total, sizeof(cl_uint));
    make_numbers(&job, rounds);

    /* 6. The same commands and wait lists each time. Only the queues differ. */
    cl_command_queue one[STAGES] = {three[0], three[0], three[0]};
    bool right = run(&job, NULL, three); /* a first run has one-off costs */
    right = right && run(&job, "One queue", one);
    right = right && run(&job, "Three queues", three);

    /* 7. Out-of-order queues are optional, so ask. */
    cl_command_queue_properties offered;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof offered,
                             &offered, NULL));
    if (offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        cl_command_queue any_order = timed_queue(
            context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        one[WRITE] = one[STIR] = one[READ] = any_order;
        right = right && run(&job, "One out-of-order queue", one);
        CL_CHECK(clReleaseCommandQueue(any_order));
    } else {
        printf("Left out: an out-of-order queue, as the device has none.\n");
    }

    free(job.expected);
    CL_CHECK(clEnqueueUnmapMemObject(three[0], pinned, job.in, 0, NULL, NULL));
    CL_CHECK(clFinish(three[0]));
    CL_CHECK(clReleaseMemObject(pinned));
    for (size_t b = 0; b < BATCHES; b++)
        CL_CHECK(clReleaseMemObject(job.buffers[b]));
    CL_CHECK(clReleaseKernel(stir));
    CL_CHECK(clReleaseProgram(program));
    for (int stage = 0; stage < STAGES; stage++)
        CL_CHECK(clReleaseCommandQueue(three[stage]));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
