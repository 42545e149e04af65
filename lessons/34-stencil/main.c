/* Lesson 34: heat flows through a plate, step after step. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "plate.h"
#include "workbook.h"

static const char usage[] =
    "lesson [ROWS [COLUMNS [STEPS]]]   draws frames/plate-STEP.png";

enum { STRIP = 8, WIDE = 64, TALL = 48, DEPTH = 4 };
enum { CELLS, STRIPS, TILES, KERNELS };
static const char *const names[KERNELS] = {"cells", "strips", "tiles"};

struct job {
    cl_command_queue queue;
    cl_kernel kernels[KERNELS];
    size_t groups[KERNELS][2];
    cl_mem now, next;
    cl_int rows, columns;
    size_t size;
    float *start, *result;
    int kernel, depth; /* the current rung, and its steps to a launch */
};

/* Move the plate on by `steps`. Only `tiles` can take more than one. */
static void launch(struct job *job, cl_int steps)
{
    cl_kernel kernel = job->kernels[job->kernel];
    const size_t *local = job->groups[job->kernel];
    size_t wide = local[0]; /* the cells that one group writes */
    size_t tall = local[1] * (job->kernel == STRIPS ? STRIP : 1);
    if (job->kernel == TILES) {
        wide = WIDE - 2 * steps;
        tall = TALL - 2 * steps;
        CL_CHECK(clSetKernelArg(kernel, 4, sizeof steps, &steps));
    }
    size_t global[] = {(job->columns + wide - 1) / wide * local[0],
                       (job->rows + tall - 1) / tall * local[1]};
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job->now));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &job->next));
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, kernel, 2, NULL, global, local,
                                    0, NULL, NULL));
    cl_mem written = job->next;
    job->next = job->now;
    job->now = written;
}

static void advance(struct job *job, int steps)
{
    for (; steps > 0; steps -= job->depth)
        launch(job, steps < job->depth ? steps : job->depth);
}

static const float *fetch(struct job *job)
{
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->now, CL_TRUE, 0, job->size,
                                 job->result, 0, NULL, NULL));
    return job->result;
}

static void restart(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueWriteBuffer(job->queue, job->now, CL_TRUE, 0, job->size,
                                  job->start, 0, NULL, NULL));
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->next, &word, sizeof word, 0,
                                 job->size, 0, NULL, NULL));
}

static void run_rung(void *data)
{
    advance(data, DEPTH);
}

static bool check_rung(void *data)
{
    struct job *job = data;
    return plate_is_right(fetch(job), job->rows, job->columns, DEPTH);
}

/* Draw the plate after 4 steps, 16, 64 and so on, and check the last. */
static bool simulate(struct job *job, int steps)
{
    restart(job);
    for (int done = 0, until = 4; done < steps; done = until, until *= 4) {
        until = until < steps ? until : steps;
        advance(job, until - done);
        draw_plate(fetch(job), job->rows, job->columns, "plate", until);
    }
    print_checksum(job->result, job->size / sizeof(float), steps);
    return plate_is_right(job->result, job->rows, job->columns, steps);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 3, usage);
    int rows = argc > 1 ? (int)parse_number(argv[1], "ROWS", 1, 40000) : 0;
    int columns =
        argc > 2 ? (int)parse_number(argv[2], "COLUMNS", 1, 40000) : rows;
    int steps = argc > 3 ? (int)parse_number(argv[3], "STEPS", 1, 99999) : 1024;
    cl_device_id device = choose_device();
    if (argc == 1) {
        columns = device_class(device) == CLASS_GPU ? 8192 : 512;
        rows = (int)fit_job_size(device, columns, columns * sizeof(float));
    }
    require_room(device, /*buffers*/ 2, /*arrays*/ 3, rows,
                 columns * sizeof(float));
    printf("A plate of %d x %d cells\n", rows, columns);

    /* 1. Two buffers: the plate as it is, and as it will be. */
    struct job job = {.rows = rows, .columns = columns};
    job.size = (size_t)rows * columns * sizeof(float);
    job.start = exact_plate(rows, columns, /*steps*/ 0, /*first*/ 0, rows);
    job.result = allocate(1, job.size);
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    job.now = clCreateBuffer(context, 0, job.size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    job.next = clCreateBuffer(context, 0, job.size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    /* 2. Three kernels, in groups of 64 x 4 if the device allows. */
    char *options =
        format_string("-D RATE=%gf -D STRIP=%d -D WIDE=%d -D TALL=%d", RATE,
                      STRIP, WIDE, TALL);
    cl_program program = build_program(context, device, "heat.cl", options);
    free(options);
    for (int k = 0; k < KERNELS; k++) {
        job.kernels[k] = clCreateKernel(program, names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        CL_CHECK(clSetKernelArg(job.kernels[k], 2, sizeof rows, &rows));
        CL_CHECK(clSetKernelArg(job.kernels[k], 3, sizeof columns, &columns));
        job.groups[k][0] = WIDE;
        job.groups[k][1] = 4;
        fit_group_shape(job.kernels[k], device, job.groups[k]);
    }

    /* 3. Every rung takes DEPTH steps, and each step counts as one copy. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_BANDWIDTH,
                            .work = DEPTH * 2 * (double)job.size,
                            .job = &job,
                            .reset = restart,
                            .is_right = check_rung};
    job.depth = 1;
    job.kernel = CELLS;
    climb(&ladder, "a cell each", (struct gain){0}, run_rung);
    job.kernel = STRIPS;
    climb(&ladder, "a strip each", (struct gain){1.3, 1}, run_rung);
    job.kernel = TILES;
    climb(&ladder, "a tile, one step", (struct gain){0.8, 0.5}, run_rung);
    job.depth = DEPTH;
    climb(&ladder, "a tile, four steps", (struct gain){2.5, 1.5}, run_rung);

    /* 4. Simulate with the rung that suits the device. */
    if (device_class(device) == CLASS_CPU) {
        job.kernel = CELLS;
        job.depth = 1;
    }
    bool right = finish_ladder(&ladder) && simulate(&job, steps);

    /* 5. Release. */
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(job.kernels[k]));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseMemObject(job.next));
    CL_CHECK(clReleaseMemObject(job.now));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    free(job.result);
    free(job.start);
    return verdict(right);
}
