/* Lesson 39: train a neural network to tell pictures apart. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "progress.h"
#include "reference.h"

enum { UNPACK, ACTIVATE, JUDGE, PASS_BACK, MEAN, SQUARE, WEIGHT, ALL, KERNELS };
static struct {
    const char *name;
    int buffers[5]; /* its first arguments; the rest of these are END */
} const plans[KERNELS] = {
    {"unpack", {PIXELS, INPUTS}},
    {"activate", {HIDDEN}},
    {"judge", {LABELS, SCORES, LOSSES, GUESSES}},
    {"pass_back", {WEIGHTS, SCORES, HIDDEN, BLAME}},
    {"update_mean", {WEIGHTS, GRADIENTS, MEANS, SQUARES}},
    {"update_square", {WEIGHTS, GRADIENTS, MEANS, SQUARES}},
    {"update_weight", {WEIGHTS, GRADIENTS, MEANS, SQUARES}},
    {"update_all", {WEIGHTS, GRADIENTS, MEANS, SQUARES}}};
static cl_command_queue queue;
static struct owb *owb;
static cl_kernel kernels[KERNELS];
static cl_mem buffers[BUFFERS];
static size_t group = 64;
static bool fused;
static struct network net; /* the sizes, and the host's copy of each buffer */

/* After its buffers a kernel takes a count, and perhaps one more number. */
static void launch(int k, cl_uint count, const void *number)
{
    cl_uint n = 0;
    for (const int *b = plans[k].buffers; *b != END; b++)
        CL_CHECK(clSetKernelArg(kernels[k], n++, sizeof(cl_mem), &buffers[*b]));
    CL_CHECK(clSetKernelArg(kernels[k], n++, sizeof count, &count));
    if (number)
        CL_CHECK(clSetKernelArg(kernels[k], n, 4, number));
    size_t global = pieces_of(count, group) * group;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernels[k], 1, NULL, &global, &group,
                                    0, NULL, NULL));
}

static void *fetch(int b)
{
    CL_CHECK(clEnqueueReadBuffer(queue, buffers[b], CL_TRUE, 0, net.sizes[b],
                                 net.arrays[b], 0, NULL, NULL));
    return net.arrays[b];
}

/* c = op(a) b, where c is m x n. Both layers' weights share one buffer, as do
 * their gradients, and `layer` is the offset of the one that we want. */
static void multiply(int c, enum owb_op op, int a, int b, size_t m, size_t n,
                     size_t k, size_t layer)
{
    check_launch(owb_sgemm(owb, queue, OWB_ROW_MAJOR, op, OWB_AS_IS, m, n, k, 1,
                           buffers[a], 0, op == OWB_AS_IS ? k : m, buffers[b],
                           b == WEIGHTS ? layer : 0, n, 0, buffers[c],
                           c == GRADIENTS ? layer : 0, n, 0, NULL, NULL));
}

/* Judge the batch that starts at example `first`, and find the gradients. */
static void run_batch(cl_uint first, bool backward)
{
    cl_uint rows = net.batch, n = net.inputs, h = net.units;
    launch(UNPACK, rows * n, &first);
    multiply(HIDDEN, OWB_AS_IS, INPUTS, WEIGHTS, rows, h, n, 0);
    launch(ACTIVATE, rows * h, NULL);
    multiply(SCORES, OWB_AS_IS, HIDDEN, WEIGHTS, rows, CLASSES, h, net.second);
    launch(JUDGE, rows, &first);
    if (!backward)
        return;
    multiply(GRADIENTS, OWB_TRANSPOSED, HIDDEN, SCORES, h, CLASSES, rows,
             net.second);
    launch(PASS_BACK, rows * h, NULL);
    multiply(GRADIENTS, OWB_TRANSPOSED, INPUTS, BLAME, n, h, rows, 0);
}

static void update(void *rate)
{
    for (int k = fused ? ALL : MEAN; k <= (fused ? ALL : WEIGHT); k++)
        launch(k, net.weights, rate);
}

static void send_state(void *unused)
{
    (void)unused;
    for (int b = WEIGHTS; b <= SQUARES; b++)
        CL_CHECK(clEnqueueWriteBuffer(queue, buffers[b], CL_TRUE, 0,
                                      net.sizes[b], net.start[b], 0, NULL,
                                      NULL));
}

static bool is_updated(void *rate)
{
    return check_update(&net, *(float *)rate, fetch(WEIGHTS), fetch(MEANS),
                        fetch(SQUARES));
}

static void train(void)
{
    size_t step = 0, starts = net.data.training - net.batch + 1;
    for (size_t epoch = 1; epoch <= net.epochs; epoch++) {
        for (; step < epoch * net.steps; step++) {
            run_batch((cl_uint)(step * net.batch % starts), true);
            check_launch(owb_reduce(owb, queue, OWB_FLOAT, OWB_SUM, net.batch,
                                    buffers[LOSSES], 0, buffers[HISTORY], step,
                                    0, NULL, NULL));
            float rate = learning_rate(&net, step);
            update(&rate);
        }
        /* The test set comes last, so walk back until it is covered. */
        for (size_t end = net.data.total; end > net.data.training;
             end -= net.batch)
            run_batch((cl_uint)(end - net.batch), false);
        print_progress(&net, epoch, fetch(HISTORY), fetch(GUESSES));
    }
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, "lesson [SIDE | FOLDER] [EPOCHS]");
    const char *source = argc > 1 ? argv[1] : "20";
    bool folder = source[strspn(source, "0123456789")];
    size_t side = folder ? 0 : parse_number(source, "SIDE", 4, 32);
    size_t epochs = argc > 2 ? parse_number(argv[2], "EPOCHS", 1, 100) : 10;
    require_writable("training.png");
    cl_device_id device = choose_device();
    net = make_network(folder ? source : NULL, side, epochs, device);

    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    check_launch(owb_create(&owb, context, device, 0));
    char options[96];
    sprintf(options, "-cl-denorms-are-zero -D INPUTS=%u -D UNITS=%u",
            net.inputs, net.units);
    cl_program program = build_program(context, device, "network.cl", options);
    for (int k = 0; k < KERNELS; k++) {
        kernels[k] = clCreateKernel(program, plans[k].name, &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        group = fit_group_size(kernels[k], device, group);
    }
    for (int b = PIXELS; b < BUFFERS; b++) {
        buffers[b] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, net.sizes[b],
                                    net.arrays[b], &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }

    /* 1. Race the two updates, from a random state. */
    float rate = 0.5f;
    struct ladder ladder = {.queue = queue,
                            .limit = LIMIT_BANDWIDTH,
                            .work = 7.0 * 4 * net.weights,
                            .job = &rate,
                            .reset = send_state,
                            .is_right = is_updated};
    climb(&ladder, "update: three kernels", (struct gain){0, 0}, update);
    fused = true;
    climb(&ladder, "update: fused", (struct gain){2.5, 1.5}, update);
    bool right = finish_ladder(&ladder);

    /* 2. Check a fresh network's gradients. Train it, and check its answers. */
    start_afresh(&net);
    send_state(&rate);
    run_batch(0, true);
    right &= check_gradients(&net, fetch(GRADIENTS));
    train();
    right &= check_answers(&net, fetch(WEIGHTS));
    if (right)
        draw_training(&net, "training.png");

    free_network(&net);
    for (int b = PIXELS; b < BUFFERS; b++)
        CL_CHECK(clReleaseMemObject(buffers[b]));
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(kernels[k]));
    check_launch(owb_release(owb));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
