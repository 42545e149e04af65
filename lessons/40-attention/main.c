/* Lesson 40: attention, with its scores stored and then without. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "reference.h"

#define LESSER(a, b) ((a) < (b) ? (a) : (b))

enum { SOFTMAX, ONLINE, FUSED, HALVES, NARROW, KERNELS };
enum { Q, K, V, OUT, HALF_Q, HALF_K, HALF_V, HALF_OUT, SCORES, BUFFERS };
static const char *const names[KERNELS] = {"softmax", "online_softmax", "fused",
                                           "fused", "narrow"};
static cl_command_queue queue;
static struct owb *owb;
static cl_kernel kernels[KERNELS];
static cl_mem buffers[BUFFERS];
static size_t group, queries; /* a group's work-items, and its queries */
static int rung;
static struct problem p; /* the sizes, the inputs and the right answers */

/* Choose tiles that fit the device, in groups of `most` or fewer, and build. */
static void build(cl_context context, cl_device_id device, size_t most)
{
    cl_ulong room;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof room,
                             &room, NULL));
    cl_uint native;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                             sizeof native, &native, NULL));
    size_t width = device_class(device) == CLASS_CPU && native == 16 ? 16 : 8;
    size_t team = LESSER(64 / width, most), keys = 32;
    queries = LESSER(64, most / team * width);
    /* Halve a tile until the floats of the kernel's local arrays fit. */
    while (keys > 8 && room / 4 <= (queries + 2 * keys) * p.pitch + 8 * keys +
                                       (keys + team) * (queries + width)) {
        size_t *larger = queries > keys ? &queries : &keys;
        *larger /= 2;
    }
    group = most = queries / width * team;

    cl_program programs[2];
    for (int halves = 0; halves < 2; halves++) {
        char *options = format_string(
            "-cl-denorms-are-zero -D DEPTH=%zu -D WIDTH=%zu -D TEAM=%zu "
            "-D TEAMS=%zu -D KEYS=%zu -D HALVES=%d",
            p.pitch, width, team, group / team, keys, halves);
        programs[halves] =
            build_program(context, device, "attention.cl", options);
        free(options);
    }
    for (int k = 0; k < KERNELS; k++) {
        cl_int status;
        kernels[k] = clCreateKernel(programs[k == HALVES], names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        most = fit_group_size(kernels[k], device, most);
    }
    CL_CHECK(clReleaseProgram(programs[0]));
    CL_CHECK(clReleaseProgram(programs[1]));
    if (most < group) {
        for (int k = 0; k < KERNELS; k++)
            CL_CHECK(clReleaseKernel(kernels[k]));
        build(context, device, most);
    }
}

static void launch(int k, size_t groups, size_t size, size_t heads)
{
    size_t global[] = {groups * size, heads}, local[] = {size, 1};
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernels[k], 2, NULL, global, local,
                                    0, NULL, NULL));
}

/* A product for each head, a softmax for each row, and a product again. */
static void run_stored(void *unused)
{
    (void)unused;
    size_t n = p.tokens, d = p.pitch;
    check_launch(owb_sgemm_batched(
        owb, queue, OWB_ROW_MAJOR, OWB_AS_IS, OWB_TRANSPOSED, n, n, d, p.scale,
        buffers[Q], 0, d, n * d, buffers[K], 0, d, n * d, /*beta*/ 0,
        buffers[SCORES], 0, n, n * n, p.heads, 0, NULL, NULL));
    cl_kernel softmax = kernels[rung];
    CL_CHECK(clSetKernelArg(softmax, 0, sizeof(cl_mem), &buffers[SCORES]));
    CL_CHECK(clSetKernelArg(softmax, 1, sizeof p.tokens, &p.tokens));
    launch(rung, p.heads * n, group, 1);
    check_launch(owb_sgemm_batched(
        owb, queue, OWB_ROW_MAJOR, OWB_AS_IS, OWB_AS_IS, n, d, n, 1,
        buffers[SCORES], 0, n, n * n, buffers[V], 0, d, n * d, /*beta*/ 0,
        buffers[OUT], 0, d, n * d, p.heads, 0, NULL, NULL));
}

static void run_fused(void *unused)
{
    (void)unused;
    cl_mem *four = &buffers[rung == HALVES ? HALF_Q : Q];
    for (cl_uint i = 0; i < 4; i++)
        CL_CHECK(clSetKernelArg(kernels[rung], i, sizeof(cl_mem), &four[i]));
    CL_CHECK(clSetKernelArg(kernels[rung], 4, sizeof p.tokens, &p.tokens));
    CL_CHECK(clSetKernelArg(kernels[rung], 5, sizeof p.scale, &p.scale));
    launch(rung, pieces_of(p.tokens, queries), group, p.heads);
}

static size_t size_of(int b)
{
    if (b == SCORES)
        return p.heads * p.tokens * p.tokens * sizeof(cl_float);
    return p.count * (b >= HALF_Q ? sizeof(cl_half) : sizeof(cl_float));
}

static void poison_output(void *unused)
{
    (void)unused;
    int b = rung == HALVES ? HALF_OUT : OUT;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(queue, buffers[b], &word, sizeof word, 0,
                                 size_of(b), 0, NULL, NULL));
}

static bool is_right(void *unused)
{
    (void)unused;
    int b = rung == HALVES ? HALF_OUT : OUT;
    void *to = rung == HALVES ? (void *)p.halves : p.answers;
    CL_CHECK(clEnqueueReadBuffer(queue, buffers[b], CL_TRUE, 0, size_of(b), to,
                                 0, NULL, NULL));
    return check_answers(&p, rung == HALVES, &p.errors[rung]);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 3, "lesson [HEADS [TOKENS [DEPTH]]]");
    size_t heads = argc > 1 ? parse_number(argv[1], "HEADS", 1, 4096) : 0;
    size_t tokens = argc > 2 ? parse_number(argv[2], "TOKENS", 1, 65536) : 0;
    size_t depth = argc > 3 ? parse_number(argv[3], "DEPTH", 1, 128) : 64;
    require_writable("attention.png");
    cl_device_id device = choose_device();
    bool gpu = device_class(device) == CLASS_GPU;
    tokens = tokens ? tokens : gpu ? 2048 : 1000;
    size_t row = tokens * sizeof(cl_float), pitch = pitch_for(depth);
    heads = heads ? heads : fit_job_size(device, gpu ? 128 : 2, tokens * row);
    require_room(device, /*the scores*/ 1, 0, heads * tokens, row);
    require_room(device, /*buffers*/ 6 + pieces_of(tokens, pitch), /*arrays*/ 5,
                 heads * tokens, pitch * sizeof(cl_float));
    p = make_problem(heads, tokens, depth);
    print_problem(&p);

    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    check_launch(owb_create(&owb, context, device, 0));
    build(context, device, 64);
    for (int b = 0; b < BUFFERS; b++) {
        buffers[b] =
            clCreateBuffer(context, b <= V ? CL_MEM_COPY_HOST_PTR : 0,
                           size_of(b), b <= V ? p.inputs[b] : NULL, &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }

    /* 1. Keep a copy of each input in halves. */
    size_t few = LESSER(group, 32); /* which divides every row */
    for (int b = Q; b <= V; b++) {
        cl_mem *from = &buffers[b], *to = &buffers[HALF_Q + b];
        CL_CHECK(clSetKernelArg(kernels[NARROW], 0, sizeof(cl_mem), from));
        CL_CHECK(clSetKernelArg(kernels[NARROW], 1, sizeof(cl_mem), to));
        launch(NARROW, p.count / few, few, 1);
    }

    /* 2. Only the two products count as work. */
    struct ladder ladder = {.queue = queue,
                            .limit = LIMIT_ARITHMETIC,
                            .work = operations(&p),
                            .reset = poison_output,
                            .is_right = is_right};
    rung = SOFTMAX;
    climb(&ladder, "stored scores", (struct gain){0, 0}, run_stored);
    rung = ONLINE;
    climb(&ladder, "online softmax", (struct gain){1, 1}, run_stored);
    rung = FUSED;
    climb(&ladder, "fused", (struct gain){1.3, 4}, run_fused);
    rung = HALVES;
    climb(&ladder, "fused, in halves", (struct gain){1, 1}, run_fused);
    bool right = finish_ladder(&ladder);
    if (right)
        report(&p, "attention.png");

    free_problem(&p);
    for (int b = 0; b < BUFFERS; b++)
        CL_CHECK(clReleaseMemObject(buffers[b]));
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(kernels[k]));
    check_launch(owb_release(owb));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
