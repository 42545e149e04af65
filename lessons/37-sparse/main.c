/* Lesson 37: multiply by a sparse matrix, and solve a system with it. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "matrix_market.h"
#include "png/picture.h"

enum { MOST_STEPS = 10000, STEPS_PER_LOOK = 25, HISTORY_SIZE = 3 * MOST_STEPS };
enum { STARTS, INDICES, VALUES, P, Q, X, R, TERMS, HISTORY, BUFFERS };
enum { ITEM_A_ROW, TEAM_A_ROW, PAIR_UP, ADVANCE, TURN, PAINT, KERNELS };
static const char *const names[KERNELS] = {
    "item_a_row", "team_a_row", "pair_up", "advance", "turn", "paint"};
static cl_context context;
static cl_command_queue queue;
static struct owb *owb;
static cl_kernel kernels[KERNELS];
static cl_mem buffers[BUFFERS];
static size_t group = 256, rung;
static float *given, *fetched; /* on the host */

static void launch(size_t k, size_t items)
{
    size_t global = pieces_of(items, group) * group;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernels[k], 1, NULL, &global, &group,
                                    0, NULL, NULL));
}

static float *fetch(int buffer, size_t count)
{
    CL_CHECK(clEnqueueReadBuffer(queue, buffers[buffer], CL_TRUE, 0, 4 * count,
                                 fetched, 0, NULL, NULL));
    return fetched;
}

static void unload(void)
{
    for (int i = 0; i < BUFFERS && buffers[i]; i++)
        CL_CHECK(clReleaseMemObject(buffers[i]));
    free(fetched);
    free(given);
}

/* Put A on the device, with `vector` in one buffer and zeros in the others. */
static void load(struct csr a, int buffer, float *vector)
{
    unload();
    given = vector;
    fetched = allocate((size_t)a.rows + a.columns + HISTORY_SIZE, 4);
    void *matrix[] = {a.starts, a.indices, a.values};
    size_t counts[] = {a.rows + 1, a.entries + 1, a.entries + 1, a.columns};
    for (int i = 0; i < BUFFERS; i++) {
        size_t n = i <= P ? counts[i] : i < HISTORY ? a.rows : HISTORY_SIZE;
        void *host = i < P ? matrix[i] : i == buffer ? given : fetched;
        cl_int status;
        buffers[i] =
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4 * n, host, &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }
    for (int k = 0; k < KERNELS; k++) {
        CL_CHECK(clSetKernelArg(kernels[k], 0, sizeof a.rows, &a.rows));
        for (cl_uint i = 0; i < (k < PAIR_UP ? 5 : 6); i++)
            CL_CHECK(clSetKernelArg(kernels[k], 1 + i, sizeof(cl_mem),
                                    &buffers[k < PAIR_UP ? i : P + i]));
    }
}

/* q = A p, by the current rung. After a ladder, that is the library. */
static void multiply(void *matrix)
{
    struct csr *a = matrix;
    size_t team = rung == ITEM_A_ROW ? 1 : group < 32 ? group : 32;
    if (rung <= TEAM_A_ROW)
        launch(rung, a->rows * team);
    else
        check_launch(owb_sparse_product(
            owb, queue, OWB_FLOAT, a->rows, a->columns, a->entries,
            buffers[STARTS], 0, buffers[INDICES], 0, buffers[VALUES], 0,
            buffers[P], 0, buffers[Q], 0, 0, NULL, NULL));
}

static void poison_product(void *matrix)
{
    cl_uint word = POISON, rows = ((struct csr *)matrix)->rows;
    CL_CHECK(clEnqueueFillBuffer(queue, buffers[Q], &word, sizeof word, 0,
                                 rows * sizeof word, 0, NULL, NULL));
}

static bool check_product(void *a)
{
    return csr_error(a, given, fetch(Q, ((struct csr *)a)->rows)) < 1e-4;
}

static bool climb_ladder(struct csr a, const char *name)
{
    static const struct gain even[] = {{0, 0}, {0.2, 0.05}, {5, 20}},
                             skewed[] = {{0, 0}, {20, 0.1}, {10, 10}};
    const struct gain *gains = csr_describe(&a, name) > 100 ? skewed : even;
    load(a, P, csr_random_vector(a.columns));
    struct ladder ladder = {.queue = queue,
                            .limit = LIMIT_BANDWIDTH,
                            .work = csr_bytes(&a),
                            .job = &a,
                            .reset = poison_product,
                            .is_right = check_product};
    for (rung = 0; rung < 3; rung++) {
        char label[32];
        sprintf(label, "%s: %s", name, rung < 2 ? names[rung] : "library");
        climb(&ladder, label, gains[rung], multiply);
    }
    return finish_ladder(&ladder);
}

/* Step 0 finds r.r = 0 in the history, so all that it does is set p to b. */
static bool solve(struct csr a, float *b)
{
    load(a, R, b);
    double left = 1; /* r.r, as a share of what it was at first */
    cl_uint step;
    for (step = 0; left > 1e-12 && step <= MOST_STEPS; step++) {
        multiply(&a);
        for (int k = PAIR_UP; k <= TURN; k++) {
            CL_CHECK(clSetKernelArg(kernels[k], 7, sizeof step, &step));
            launch(k, a.rows);
            if (k != TURN)
                check_launch(owb_reduce(owb, queue, OWB_FLOAT, OWB_SUM, a.rows,
                                        buffers[TERMS], 0, buffers[HISTORY],
                                        2 * step + (k == PAIR_UP ? 1 : 2), 0,
                                        NULL, NULL));
        }
        if (step % STEPS_PER_LOOK == 0) {
            const float *history = fetch(HISTORY, 2 * step + 3);
            left = csr_progress(step, history[2 * step + 2] / history[2]);
        }
    }
    return csr_judge(&a, fetch(X, a.rows), b, step - 1, left <= 1e-12);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 1, "lesson [SIDE | FILE.mtx]   draws voltage.png");
    bool file = argc > 1 && argv[1][strspn(argv[1], "0123456789")];
    size_t side =
        argc > 1 && !file ? parse_number(argv[1], "SIDE", 4, 8192) : 0;
    cl_device_id device = choose_device();
    if (argc == 1)
        side = device_class(device) != CLASS_GPU
                   ? 160
                   : (size_t)sqrt((double)fit_job_size(device, 1 << 22, 32));
    require_room(device, 3, 3, side * side, 32);
    if (!file)
        require_writable("voltage.png");
    struct csr a = file ? load_matrix(argv[1], device) : csr_grid(side, 2);

    cl_int status;
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    check_launch(owb_create(&owb, context, device, 0));
    cl_program program = build_program(context, device, "sparse.cl", NULL);
    for (int k = 0; k < KERNELS; k++) {
        kernels[k] = clCreateKernel(program, names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        group = fit_group_size(kernels[k], device, group);
    }

    /* 1. The products. Then the plate, at a size for a picture. */
    bool right = climb_ladder(a, file ? "file" : "plate");
    if (!file) {
        csr_free(a);
        right &= climb_ladder(a = csr_graph(side * side / 2), "graph");
        csr_free(a);
        a = csr_grid(side = side < 400 ? side : 400, 2);
    }

    /* 2. Solve, if conjugate gradients can, and paint the plate's voltage. */
    if (right && csr_balance(&a))
        right = solve(a, file ? csr_random_product(&a) : csr_charges(side));
    if (right && !file) {
        launch(PAINT, a.rows);
        write_picture(
            "voltage.png",
            (struct picture){side, side, (void *)fetch(TERMS, a.rows)});
        puts("Wrote voltage.png");
    }

    unload();
    csr_free(a);
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(kernels[k]));
    check_launch(owb_release(owb));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
