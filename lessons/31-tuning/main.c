/* Lesson 31: fit the matrix kernel to the device, by design and by search. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "matrices.h"
#include "search.h"
#include "sgemm/sgemm.h"
#include "workbook.h"

static const char usage[] = "lesson [N [TRIES]]   multiply N x N matrices, "
                            "then try up to TRIES tilings";

enum { A, B, C, MATRICES };

struct job {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_uint n;
    size_t size, side; /* of a matrix in bytes, and of a work-group */
    float *host[MATRICES];
    cl_mem buffers[MATRICES];
    cl_kernel kernel;
    struct source library;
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
    size_t items = pieces_of(job->n, 8 * job->side) * job->side;
    size_t global[] = {items, items}, local[] = {job->side, job->side};
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernel, 2, NULL, global,
                                    local, 0, NULL, NULL));
}

/* A rung from blocked.cl, built to load `width` floats at a time. */
static void climb_width(struct ladder *ladder, const char *name, int width,
                        struct gain predicted)
{
    struct job *job = ladder->job;
    char options[64];
    snprintf(options, sizeof options, "-DSIDE=%zu -DWIDTH=%d", job->side,
             width);
    cl_program program =
        build_program(job->context, job->device, "blocked.cl", options);
    cl_int status;
    job->kernel = clCreateKernel(program, "blocked", &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    CL_CHECK(clSetKernelArg(job->kernel, 0, sizeof job->n, &job->n));
    for (cl_uint i = A; i < MATRICES; i++)
        CL_CHECK(clSetKernelArg(job->kernel, 1 + i, sizeof(cl_mem),
                                &job->buffers[i]));
    climb(ladder, name, predicted, enqueue_kernel);
    CL_CHECK(clReleaseKernel(job->kernel));
    CL_CHECK(clReleaseProgram(program));
}

/* A rung from the library, in either shape. Return the tiling that it chose. */
static struct sgemm_tiling climb_shape(struct ladder *ladder, const char *name,
                                       enum kernel_shape shape,
                                       struct gain predicted)
{
    struct job *job = ladder->job;
    check_create(sgemm_create(&job->sgemm, job->context, job->device,
                              job->library.text, shape),
                 job->library);
    climb(ladder, name, predicted, enqueue_library);
    check_launch(sgemm_release(&job->sgemm));
    return job->sgemm.tiling;
}

/* Build, check and time one tiling. Return GFLOP/s, or 0 if it doesn't fit. */
static double measure(void *data, struct sgemm_tiling tiling)
{
    struct job *job = data;
    cl_int status = sgemm_create_tiled(&job->sgemm, job->context, job->device,
                                       job->library.text, SHAPE_AUTO, tiling);
    if (status == SGEMM_UNFIT)
        return 0;
    check_create(status, job->library);
    poison_c(job);
    enqueue_library(job);
    if (!c_is_right(job))
        die("This tiling gave a wrong result, so the search stops.");
    struct task task = {
        .enqueue = enqueue_library, .queue = job->queue, .job = job};
    double seconds = time_task(&task);
    check_launch(sgemm_release(&job->sgemm));
    return 2e-9 * job->n * job->n * job->n / seconds;
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, usage);
    cl_uint n = argc > 1 ? parse_number(argv[1], "N", 1, LARGEST_MATRIX) : 0;
    int tries =
        argc > 2 ? (int)parse_number(argv[2], "TRIES", 1, MOST_TRIES) : 4;
    struct job job = {.device = choose_device(), .side = 16};
    if (n == 0)
        n = device_class(job.device) == CLASS_GPU ? 2048 : 384;
    require_memory(job.device, MATRICES, (size_t)n * n, sizeof(float));
    printf("Multiplying two %u x %u matrices\n", n, n);
    job.n = n;
    job.size = sizeof(float) * n * n;

    cl_int status;
    job.context = clCreateContext(NULL, 1, &job.device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(job.context, job.device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    for (int i = A; i < MATRICES; i++) {
        job.host[i] = random_matrix(n);
        job.buffers[i] = clCreateBuffer(job.context, CL_MEM_COPY_HOST_PTR,
                                        job.size, job.host[i], &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }
    size_t most;
    CL_CHECK(clGetDeviceInfo(job.device, CL_DEVICE_MAX_WORK_GROUP_SIZE,
                             sizeof most, &most, NULL));
    while (job.side * job.side > most)
        job.side /= 2;
    job.library = read_library_source("sgemm");

    /* 1. Climb. A float4 must start at a multiple of 16 bytes, and rows do so
     *    only if 4 divides their length. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_ARITHMETIC,
                            .work = 2.0 * n * n * n,
                            .job = &job,
                            .reset = poison_c,
                            .is_right = c_is_right};
    climb_width(&ladder, "blocked", 1, (struct gain){0});
    if (n % 4 == 0)
        climb_width(&ladder, "vector loads", 4, (struct gain){1.2, 1});
    else
        puts("vector loads           skipped: 4 does not divide N");
    struct sgemm_tiling for_gpu = climb_shape(&ladder, "double buffering",
                                              SHAPE_GPU, (struct gain){1.2, 1});
    struct sgemm_tiling for_cpu =
        climb_shape(&ladder, "CPU shape", SHAPE_CPU, (struct gain){0.01, 8});
    bool right = finish_ladder(&ladder);

    /* 2. Search, starting from the library's choice for this device. */
    enum kernel_shape shape = SHAPE_AUTO;
    check_launch(resolve_shape(job.device, &shape));
    if (right)
        search(shape == SHAPE_GPU ? for_gpu : for_cpu, tries, measure, &job);

    free_source(job.library);
    for (int i = A; i < MATRICES; i++) {
        CL_CHECK(clReleaseMemObject(job.buffers[i]));
        free(job.host[i]);
    }
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(job.context));
    return verdict(right);
}
