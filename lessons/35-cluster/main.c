/* Lesson 35: one plate, shared among processes that have a device each. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "plate.h"
#include "ranks.h"
#include "workbook.h"

static const char usage[] =
    "lesson [ROWS [COLUMNS [STEPS]]]   draws frames/cluster-STEP.png";

enum { INTERIOR, EDGES, KERNELS };
static const char *const names[KERNELS] = {"interior", "edges"};

struct slab {
    cl_command_queue queue;
    cl_kernel kernels[KERNELS];
    cl_mem now, next;
    cl_int rows, columns; /* not counting the two ghost rows */
    size_t group, row_size;
    int neighbours[2];           /* the ranks above and below */
    float *edges[2], *ghosts[2]; /* a row for each of them, and from each */
};

static void launch(struct slab *slab, int k, int rows)
{
    if (rows < 1)
        return;
    size_t local[] = {slab->group, 1};
    size_t groups = (slab->columns + slab->group - 1) / slab->group;
    size_t global[] = {groups * slab->group, (size_t)rows};
    CL_CHECK(clSetKernelArg(slab->kernels[k], 0, sizeof(cl_mem), &slab->now));
    CL_CHECK(clSetKernelArg(slab->kernels[k], 1, sizeof(cl_mem), &slab->next));
    CL_CHECK(clEnqueueNDRangeKernel(slab->queue, slab->kernels[k], 2, NULL,
                                    global, local, 0, NULL, NULL));
}

/* Everyone sends up and hears from below, and then the other way round. */
static void exchange(struct slab *slab)
{
    for (int to = 0, from = 1; to < 2; to++, from--)
        MPI_Sendrecv(slab->edges[to], slab->columns, MPI_FLOAT,
                     slab->neighbours[to], /*tag*/ 0, slab->ghosts[from],
                     slab->columns, MPI_FLOAT, slab->neighbours[from], 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void take_step(struct slab *slab, bool overlap)
{
    size_t row = slab->row_size, rows = (size_t)slab->rows;
    CL_CHECK(clEnqueueReadBuffer(slab->queue, slab->now, CL_FALSE, row, row,
                                 slab->edges[0], 0, NULL, NULL));
    CL_CHECK(clEnqueueReadBuffer(slab->queue, slab->now, CL_TRUE, rows * row,
                                 row, slab->edges[1], 0, NULL, NULL));
    if (!overlap)
        exchange(slab);
    launch(slab, INTERIOR, slab->rows - 2);
    CL_CHECK(clFlush(slab->queue));
    if (overlap)
        exchange(slab);

    CL_CHECK(clEnqueueWriteBuffer(slab->queue, slab->now, CL_FALSE, 0, row,
                                  slab->ghosts[0], 0, NULL, NULL));
    CL_CHECK(clEnqueueWriteBuffer(slab->queue, slab->now, CL_FALSE,
                                  (rows + 1) * row, row, slab->ghosts[1], 0,
                                  NULL, NULL));
    launch(slab, EDGES, slab->rows > 1 ? 2 : 1);
    cl_mem written = slab->next;
    slab->next = slab->now;
    slab->now = written;
}

/* Take the rows in `mine` through `steps` steps. Return the seconds for one. */
static double simulate(struct slab *slab, float *mine, int steps, bool overlap)
{
    size_t row = slab->row_size, size = slab->rows * row;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(slab->queue, slab->next, &word, sizeof word, 0,
                                 size + 2 * row, 0, NULL, NULL));
    CL_CHECK(clEnqueueWriteBuffer(slab->queue, slab->now, CL_TRUE, row, size,
                                  mine, 0, NULL, NULL));
    take_step(slab, overlap); /* a warm-up, which also brings the ranks level */
    CL_CHECK(clFinish(slab->queue));
    double start = now_seconds();
    for (int step = 1; step < steps; step++)
        take_step(slab, overlap);
    CL_CHECK(clFinish(slab->queue));
    double seconds = now_seconds() - start;
    CL_CHECK(clEnqueueReadBuffer(slab->queue, slab->now, CL_TRUE, row, size,
                                 mine, 0, NULL, NULL));
    return seconds / (steps - 1);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 3, usage);
    int rows = argc > 1 ? (int)parse_number(argv[1], "ROWS", 1, 40000) : 512;
    int columns =
        argc > 2 ? (int)parse_number(argv[2], "COLUMNS", 1, 40000) : rows;
    int steps = argc > 3 ? (int)parse_number(argv[3], "STEPS", 2, 99999) : 64;

    /* 1. Find out who we are, and so which rows and neighbours we have. */
    int rank, ranks, provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (rows < ranks) {
        MPI_Finalize();
        die_usage("ROWS must be at least %d, a row for each rank.", ranks);
    }
    int first = first_row(rank, ranks, rows);
    struct slab slab = {.rows = first_row(rank + 1, ranks, rows) - first,
                        .columns = columns,
                        .row_size = columns * sizeof(float)};
    slab.neighbours[0] = rank > 0 ? rank - 1 : MPI_PROC_NULL;
    slab.neighbours[1] = rank < ranks - 1 ? rank + 1 : MPI_PROC_NULL;

    /* 2. From here to the simulation, each rank is a program like any other. */
    cl_device_id device = choose_own_device();
    size_t arrays = rank == 0 ? 1 + 2 * (size_t)ranks : 1; /* 0 gathers all */
    require_room(device, 2, arrays, slab.rows + 2, slab.row_size);
    if (rank == 0)
        free(frame_path("cluster", steps)); /* fail now, not after the work */
    size_t size = (slab.rows + 2) * slab.row_size;
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    slab.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    slab.now = clCreateBuffer(context, 0, size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    slab.next = clCreateBuffer(context, 0, size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    char *options = format_string("-D RATE=%gf", RATE);
    cl_program program = build_program(context, device, "slab.cl", options);
    free(options);
    slab.group = 256;
    for (int k = 0; k < KERNELS; k++) {
        cl_kernel kernel = clCreateKernel(program, names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_int), &slab.rows));
        CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_int), &slab.columns));
        slab.group = fit_group_size(kernel, device, slab.group);
        slab.kernels[k] = kernel;
    }
    for (int side = 0; side < 2; side++) {
        slab.edges[side] = allocate(1, slab.row_size);
        slab.ghosts[side] = allocate(1, slab.row_size); /* 0 until told */
    }

    /* 3. Run it both ways. Rank 0 puts the plate together, and checks it. */
    float *plate = rank == 0 ? allocate(rows, slab.row_size) : NULL;
    bool right = true;
    for (int overlap = 0; overlap < 2; overlap++) {
        float *mine = exact_plate(rows, columns, 0, first, slab.rows);
        double seconds = simulate(&slab, mine, steps, overlap);
        gather(mine, plate, rows, columns);
        free(mine);
        if (rank == 0) {
            printf("Ranks: %d. Exchange %s the interior: %.0f us a step\n",
                   ranks, overlap ? "during" : "before", 1e6 * seconds);
            right = plate_is_right(plate, rows, columns, steps) && right;
        }
    }

    /* 4. Release, and leave MPI. Rank 0 speaks for all. */
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(slab.kernels[k]));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseMemObject(slab.next));
    CL_CHECK(clReleaseMemObject(slab.now));
    CL_CHECK(clReleaseCommandQueue(slab.queue));
    CL_CHECK(clReleaseContext(context));
    for (int side = 0; side < 2; side++) {
        free(slab.edges[side]);
        free(slab.ghosts[side]);
    }
    MPI_Finalize();
    if (rank != 0)
        return 0;
    draw_plate(plate, rows, columns, "cluster", steps);
    print_checksum(plate, (size_t)rows * columns, steps);
    free(plate);
    return verdict(right);
}
