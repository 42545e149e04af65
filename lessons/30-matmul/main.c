/* Lesson 30: multiply matrices, and use each loaded value many times. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "matrices.h"
#include "sgemm/sgemm.h"
#include "workbook.h"

static const char usage[] = "lesson [N]   multiply two N x N matrices";

enum { BLOCK = 8 }; /* the last kernel's work-items have 8 x 8 sums each */
enum { A, B, C, MATRICES };

enum { NAIVE, COALESCED, TILED, BLOCKED, KERNELS };
static const char *const names[KERNELS] = {"naive", "coalesced", "tiled",
                                           "blocked"};

struct job {
    cl_command_queue queue;
    cl_uint n;
    size_t size; /* of one matrix, in bytes */
    float *host[MATRICES];
    cl_mem buffers[MATRICES];
    cl_kernel kernels[KERNELS], kernel; /* the last is the current rung's */
    size_t side, groups;                /* along each dimension */
    struct sgemm sgemm;
};

static void poison_c(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->buffers[C], &word,
                                 sizeof word, 0, job->size, 0, NULL, NULL));
}

static bool c_is_right(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->buffers[C], CL_TRUE, 0,
                                 job->size, job->host[C], 0, NULL, NULL));
    return is_product(job->host[A], job->host[B], job->host[C], job->n);
}

static void enqueue_library(void *data)
{
    struct job *job = data;
    check_launch(sgemm_enqueue(&job->sgemm, job->queue, job->n, job->n, job->n,
                               job->buffers[A], job->buffers[B],
                               job->buffers[C]));
}

static void enqueue_kernel(void *data)
{
    struct job *job = data;
    size_t items = job->groups * job->side;
    size_t global[] = {items, items}, local[] = {job->side, job->side};
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernel, 2, NULL, global,
                                    local, 0, NULL, NULL));
}

/* Build for groups of `side` x `side`. Keep the kernels only if every one of
 * them can run in such a group, and say whether they can. */
static bool build_for_side(struct job *job, cl_context context,
                           cl_device_id device)
{
    char *options = format_string("-D SIDE=%zu -D BLOCK=%d", job->side, BLOCK);
    cl_program program = build_program(context, device, "matmul.cl", options);
    free(options);
    size_t shape[] = {job->side, job->side};
    for (int k = 0; k < KERNELS; k++) {
        cl_int status;
        job->kernels[k] = clCreateKernel(program, names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        fit_group_shape(job->kernels[k], device, shape);
    }
    CL_CHECK(clReleaseProgram(program)); /* its kernels keep it alive */

    bool fits = shape[0] == job->side && shape[1] == job->side;
    for (int k = 0; k < KERNELS && !fits; k++)
        CL_CHECK(clReleaseKernel(job->kernels[k]));
    return fits;
}

/* One rung: kernel `k`, whose work-items each compute `block` x `block`
 * elements of C. */
static void climb_kernel(struct ladder *ladder, int k, size_t block,
                         struct gain predicted)
{
    struct job *job = ladder->job;
    job->kernel = job->kernels[k];
    CL_CHECK(clSetKernelArg(job->kernel, 0, sizeof job->n, &job->n));
    for (cl_uint i = A; i < MATRICES; i++)
        CL_CHECK(clSetKernelArg(job->kernel, 1 + i, sizeof(cl_mem),
                                &job->buffers[i]));
    job->groups = pieces_of(job->n, job->side * block);
    climb(ladder, names[k], predicted, enqueue_kernel);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 1, usage);
    cl_uint n = 0;
    if (argc > 1)
        n = (cl_uint)parse_number(argv[1], "N", 1, LARGEST_MATRIX);
    cl_device_id device = choose_device();
    if (n == 0)
        n = device_class(device) == CLASS_GPU ? 2048 : 256;
    require_room(device, MATRICES, MATRICES, (size_t)n * n, sizeof(float));
    printf("Multiplying two %u x %u matrices\n", n, n);

    cl_int status;
    struct job job = {.n = n, .size = sizeof(float) * n * n, .side = 16};
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);

    /* 1. Three matrices. C is poisoned before each rung's checked run. */
    for (int i = A; i < MATRICES; i++) {
        job.host[i] = random_matrix(n);
        job.buffers[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, job.size,
                                        job.host[i], &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }

    /* 2. The group's side sets the size of local arrays, so it is compiled in.
     *    But only a built kernel knows its limit. So build, ask, and halve. */
    while (!build_for_side(&job, context, device))
        job.side /= 2;

    /* 3. Climb. Each of the n x n sums takes n multiplies and n adds. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_ARITHMETIC,
                            .work = 2.0 * n * n * n,
                            .job = &job,
                            .reset = poison_c,
                            .is_right = c_is_right};
    climb_kernel(&ladder, NAIVE, 1, (struct gain){0});
    climb_kernel(&ladder, COALESCED, 1, (struct gain){.gpu = 5, .cpu = 1});
    climb_kernel(&ladder, TILED, 1, (struct gain){.gpu = 1.5, .cpu = 1});
    climb_kernel(&ladder, BLOCKED, BLOCK, (struct gain){.gpu = 4, .cpu = 4});

    /* 4. The top rung is the library's kernel, shaped for this device. */
    struct source source = read_library_source("sgemm");
    check_create(
        sgemm_create(&job.sgemm, context, device, source.text, SHAPE_AUTO),
        source);
    free_source(source);
    climb(&ladder, "the library", (struct gain){.gpu = 1.5, .cpu = 16},
          enqueue_library);
    bool right = finish_ladder(&ladder);

    /* 5. Release. */
    check_launch(sgemm_release(&job.sgemm));
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(job.kernels[k]));
    for (int i = A; i < MATRICES; i++) {
        CL_CHECK(clReleaseMemObject(job.buffers[i]));
        free(job.host[i]);
    }
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
