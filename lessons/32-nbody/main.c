/* Lesson 32: two galaxies collide, with every star pulling on every other. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "draw.h"
#include "galaxy.h"
#include "ladder.h"
#include "shape.h"
#include "workbook.h"

static const char usage[] = "lesson [BODIES [STEPS]]   draws frames/STEP.png";

enum { BODIES, PULLS, VELOCITIES, ENERGIES, BUFFERS };

struct job {
    cl_device_id device;
    cl_command_queue queue;
    cl_program program;
    cl_mem buffers[BUFFERS];
    cl_kernel pull;
    struct shape shape;
    size_t count, each; /* `pull` takes `each` bodies to a work-item */
    cl_float4 *start, *fetched;
};

/* Create a kernel, and pass it the first `buffers` buffers and the count. */
static cl_kernel make_kernel(struct job *job, const char *name, cl_uint buffers)
{
    cl_int status;
    cl_kernel kernel = clCreateKernel(job->program, name, &status);
    CL_CHECK_STATUS("clCreateKernel", status);
    for (cl_uint i = 0; i < buffers; i++)
        CL_CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &job->buffers[i]));
    cl_uint count = (cl_uint)job->count;
    CL_CHECK(clSetKernelArg(kernel, buffers, sizeof count, &count));
    return kernel;
}

/* Run `kernel` with one work-item for every `each` bodies. */
static void launch(struct job *job, cl_kernel kernel, size_t each)
{
    size_t local = fit_group_size(kernel, job->device, job->shape.group);
    size_t global = ((job->count - 1) / (each * local) + 1) * local;
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, kernel, 1, NULL, &global,
                                    &local, 0, NULL, NULL));
}

static cl_float4 *fetch(struct job *job, int buffer)
{
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->buffers[buffer], CL_TRUE, 0,
                                 job->count * sizeof(cl_float4), job->fetched,
                                 0, NULL, NULL));
    return job->fetched;
}

static void poison_pulls(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->buffers[PULLS], &word,
                                 sizeof word, 0, job->count * sizeof(cl_float4),
                                 0, NULL, NULL));
}

static bool check_pulls(void *data)
{
    struct job *job = data;
    return pulls_are_right(job->start, fetch(job, PULLS), job->count);
}

static void find_pulls(void *data)
{
    struct job *job = data;
    launch(job, job->pull, job->each);
}

/* Climb with the kernel `name`, which takes `each` bodies to a work-item. */
static void climb_with(struct ladder *ladder, const char *name, size_t each,
                       struct gain predicted)
{
    struct job *job = ladder->job;
    if (job->pull)
        CL_CHECK(clReleaseKernel(job->pull));
    job->pull = make_kernel(job, name, 2);
    job->each = each;
    climb(ladder, name, predicted, find_pulls);
}

static double total_energy(struct job *job)
{
    cl_kernel kernel = make_kernel(job, "energy", 4);
    launch(job, kernel, 1);
    CL_CHECK(clReleaseKernel(kernel));
    return sum_energies(fetch(job, ENERGIES), job->count);
}

/* Leapfrog: half a kick and a drift, new pulls, and the other half kick. The
 * halves of two steps make one whole kick, so only the ends have halves. */
static void simulate(struct job *job, int steps)
{
    cl_kernel advance = make_kernel(job, "advance", 3);
    for (int step = 0; step <= steps; step++) {
        if (step % STEPS_PER_FRAME == 0 || step == steps)
            draw_frame(fetch(job, BODIES), job->count, step, steps);
        cl_float kick = step == 0 || step == steps ? TIME_STEP / 2 : TIME_STEP;
        cl_float drift = step == steps ? 0 : TIME_STEP;
        CL_CHECK(clSetKernelArg(advance, 4, sizeof kick, &kick));
        CL_CHECK(clSetKernelArg(advance, 5, sizeof drift, &drift));
        find_pulls(job);
        launch(job, advance, 1);
    }
    CL_CHECK(clReleaseKernel(advance));
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, usage);
    size_t n = argc > 1 ? parse_number(argv[1], "BODIES", 2, 1 << 20) : 0;
    int steps = argc > 2 ? (int)parse_number(argv[2], "STEPS", 1, 99999) : 360;
    cl_device_id device = choose_device();
    cl_uint units;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units,
                             &units, NULL));
    bool gpu = device_class(device) == CLASS_GPU;
    if (n == 0)
        n = gpu ? 1024 * (units < 128 ? units : 128) : 1536;
    require_memory(device, BUFFERS, n, sizeof(cl_float4));
    printf("%zu bodies, %d steps\n", n, steps);

    /* 1. Set the scene. From here on the bodies live on the device. */
    struct job job = {.device = device, .count = n};
    job.shape = choose_shape(device);
    cl_float4 *host[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
        host[i] = allocate(n, sizeof(cl_float4));
        poison(host[i], n * sizeof(cl_float4));
    }
    make_galaxies(host[BODIES], host[VELOCITIES], n);
    job.start = host[BODIES];
    job.fetched = host[PULLS];
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    for (int i = 0; i < BUFFERS; i++) {
        job.buffers[i] =
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(cl_float4),
                           host[i], &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }
    job.program = build_program(context, device, "nbody.cl", job.shape.options);

    /* 2. The ladder. By custom a pair of bodies counts as 20 operations. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_ARITHMETIC,
                            .work = 20 * (double)n * (double)n,
                            .job = &job,
                            .reset = poison_pulls,
                            .is_right = check_pulls};
    climb_with(&ladder, "textbook", 1, (struct gain){0});
    climb_with(&ladder, "no_division", 1, (struct gain){.gpu = 2, .cpu = 1});
    climb_with(&ladder, "tiles", 1, (struct gain){.gpu = 1.2, .cpu = 1});
    climb_with(&ladder, "vectors", job.shape.width,
               (struct gain){.gpu = 1.1, .cpu = 8});
    bool right = finish_ladder(&ladder);

    /* 3. Run the collision on the last rung. Energy must be conserved, and not
     *    because nothing moved. */
    if (right) {
        double before = total_energy(&job);
        simulate(&job, steps);
        double after = total_energy(&job), change = fabs(after / before - 1);
        printf("Energy %.5f before and %.5f after: a change of %.3f%%\n",
               before, after, 100 * change);
        right = change < 0.01 && fetch(&job, BODIES)->s[0] != job.start->s[0];
    }

    /* 4. Release. */
    for (int i = 0; i < BUFFERS; i++) {
        CL_CHECK(clReleaseMemObject(job.buffers[i]));
        free(host[i]);
    }
    CL_CHECK(clReleaseKernel(job.pull));
    CL_CHECK(clReleaseProgram(job.program));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
