/* Lesson 36: the fast Fourier transform, and a blur made with it. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "opencl_workbook.h"
#include "progress.h"
#include "reference.h"
#include "workbook.h"

static const char usage[] =
    "lesson [POINTS | IN.png OUT.png]   also draws OUT-spectrum.png";

enum { IN, OUT, ROOTS, SPARE, BUFFERS };
enum { PLAIN_SUMS, ONE_STEP, ALL_STEPS, FILTER, KERNELS };
static const char *const kernel_names[KERNELS] = {"plain_sums", "one_step",
                                                  "all_steps", "filter"};
struct job {
    cl_context context;
    cl_command_queue queue;
    struct owb *owb;
    cl_kernel kernels[KERNELS];
    cl_mem buffers[BUFFERS];
    cl_float2 *host[BUFFERS];
    size_t n, count, group; /* `count` points in all, in signals of `n` */
    int rung;
};

static void launch(struct job *job, int k, int from, int to, cl_uint last,
                   size_t items)
{
    cl_kernel kernel = job->kernels[k];
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job->buffers[from]));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &job->buffers[to]));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &job->buffers[ROOTS]));
    if (k != PLAIN_SUMS)
        CL_CHECK(clSetKernelArg(kernel, 3, sizeof last, &last));
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, kernel, 1, NULL, &items,
                                    &job->group, 0, NULL, NULL));
}

/* A launch for each step, to and fro, so that the last one writes OUT. */
static void launch_steps(struct job *job)
{
    int from = IN, to = lround(log2((double)job->n)) % 2 ? OUT : SPARE;
    for (cl_uint done = 1; done < job->n; done *= 2) {
        launch(job, ONE_STEP, from, to, done, job->count / 2);
        from = to;
        to = from == OUT ? SPARE : OUT;
    }
}

static void run_rung(void *data)
{
    struct job *job = data;
    size_t signals = job->count / job->n;
    if (job->rung == 0)
        launch(job, PLAIN_SUMS, IN, OUT, 0, job->count);
    else if (job->rung == 1)
        launch_steps(job);
    else if (job->rung < 4)
        launch(job, ALL_STEPS, IN, OUT, /*radix*/ job->rung == 2 ? 2 : 4,
               signals * job->group);
    else
        check_launch(owb_fft(job->owb, job->queue, OWB_FORWARD, job->n, signals,
                             job->buffers[IN], 0, job->buffers[OUT], 0, 0, NULL,
                             NULL));
}

static void poison_output(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->buffers[OUT], &word, 4, 0,
                                 job->count * sizeof(cl_float2), 0, NULL,
                                 NULL));
}

static bool check_output(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->buffers[OUT], CL_TRUE, 0,
                                 job->count * sizeof(cl_float2), job->host[OUT],
                                 0, NULL, NULL));
    return spectra_are_right(job->host[IN], job->host[OUT], job->n, job->count);
}

static cl_mem upload(struct job *job, cl_float2 *points, size_t count)
{
    cl_int status;
    cl_mem buffer = clCreateBuffer(job->context, CL_MEM_COPY_HOST_PTR,
                                   count * sizeof *points, points, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    return buffer;
}

static bool climb_ladder(struct job *job)
{
    static const char *const names[] = {"plain sums", "a launch a step",
                                        "in local memory", "radix 4",
                                        "the library"};
    const struct gain gains[] = {
        {0, 0}, {50, 50}, {4, 1}, {1.5, 1.5}, {1.3, 5}};
    printf("%zu signals of %zu points\n", job->count / job->n, job->n);
    for (int i = 0; i < BUFFERS; i++) {
        size_t count = i == ROOTS ? 2 * job->n : job->count;
        job->host[i] = i == ROOTS ? make_roots(job->n) : random_points(count);
        job->buffers[i] = upload(job, job->host[i], count);
    }
    struct ladder ladder = {.queue = job->queue,
                            .limit = LIMIT_BANDWIDTH,
                            .work =
                                2.0 * sizeof(cl_float2) * (double)job->count,
                            .job = job,
                            .reset = poison_output,
                            .is_right = check_output};
    for (job->rung = 0; job->rung < 5; job->rung++)
        climb(&ladder, names[job->rung], gains[job->rung], run_rung);
    for (int i = 0; i < BUFFERS; i++) {
        CL_CHECK(clReleaseMemObject(job->buffers[i]));
        free(job->host[i]);
    }
    return finish_ladder(&ladder);
}

/* Transform, multiply, and transform back: all in one buffer. */
static bool blur(struct job *job, struct pictures *p)
{
    cl_mem planes = upload(job, p->points, PLANES * p->area);
    size_t size = LENS * p->area * sizeof(cl_float2);
    size_t group = job->group < p->area ? job->group : p->area;
    show_progress("Transforming");
    check_launch(owb_fft_2d(job->owb, job->queue, OWB_FORWARD, p->rows,
                            p->columns, PLANES, planes, 0, planes, 0, 0, NULL,
                            NULL));
    CL_CHECK(clEnqueueReadBuffer(job->queue, planes, CL_TRUE, 0, size,
                                 p->points, 0, NULL, NULL));
    draw_spectrum(p);
    show_progress("Transforming back");
    CL_CHECK(clSetKernelArg(job->kernels[FILTER], 0, sizeof(cl_mem), &planes));
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernels[FILTER], 1, NULL,
                                    &p->area, &group, 0, NULL, NULL));
    check_launch(owb_fft_2d(job->owb, job->queue, OWB_INVERSE, p->rows,
                            p->columns, LENS, planes, 0, planes, 0, 0, NULL,
                            NULL));
    CL_CHECK(clEnqueueReadBuffer(job->queue, planes, CL_TRUE, 0, size,
                                 p->points, 0, NULL, NULL));
    CL_CHECK(clReleaseMemObject(planes));
    return blur_is_right(p);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, usage);
    if (argc == 2 && strchr(argv[1], '.'))
        die_usage("Give an OUT.png after IN.png, or a number of POINTS.");
    struct job job = {0};
    job.n = argc == 2 ? parse_number(argv[1], "POINTS", 4, 1024) : 1024;
    if (job.n & (job.n - 1))
        die_usage("POINTS must be a power of two, not %zu.", job.n);
    cl_device_id device = choose_device();
    enum device_class kind = device_class(device);
    job.count = kind == CLASS_GPU   ? fit_job_size(device, 1 << 24, 8)
                : kind == CLASS_CPU ? 1 << 15
                                    : 2 * job.n;
    struct pictures pictures = argc == 3
                                   ? open_pictures(device, argv[1], argv[2])
                                   : open_pictures(device, NULL, "blurred.png");

    cl_int status;
    job.context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(job.context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    check_launch(owb_create(&job.owb, job.context, device, 0));
    char *options = format_string("-D N=%zu", job.n);
    cl_program program =
        build_program(job.context, device, "fourier.cl", options);
    job.group = job.n / 4;
    for (int k = 0; k < KERNELS; k++) {
        job.kernels[k] = clCreateKernel(program, kernel_names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        job.group = fit_group_size(job.kernels[k], device, job.group);
    }

    bool right = argc == 3 || climb_ladder(&job);
    right = right && blur(&job, &pictures);
    close_pictures(&pictures, right);

    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(job.kernels[k]));
    free(options);
    check_launch(owb_release(job.owb));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(job.context));
    return verdict(right);
}
