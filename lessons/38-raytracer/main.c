/* Lesson 38: trace paths of light, and keep the warps full as paths end. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "opencl_workbook.h"
#include "progress.h"
#include "scene.h"

enum { SCENE, FILM, PATHS, ALIVE, LIST, NEXT_LIST, KEPT, BUFFERS };
enum { WHOLE_PATHS, START_PATHS, BOUNCE_ALL, BOUNCE_LISTED, KERNELS };
enum { PATH_SIZE = 3 * sizeof(cl_float3) };
static const char *const kernel_names[KERNELS] = {
    "whole_paths", "start_paths", "bounce_all", "bounce_listed"};
struct job {
    cl_command_queue queue;
    struct owb *owb;
    cl_kernel kernels[KERNELS];
    cl_mem buffers[BUFFERS];
    size_t group;
    struct scene scene;
    cl_uint sample;           /* the one that is being taken, from 0 */
    cl_ulong living[BOUNCES]; /* the paths that went into each bounce */
};

static void launch(struct job *job, int k, cl_uint bounce, size_t count)
{
    cl_kernel kernel = job->kernels[k];
    cl_uint numbers[] = {job->scene.width, job->scene.height, job->sample,
                         bounce, (cl_uint)count};
    for (cl_uint i = 0; i < 5; i++) {
        CL_CHECK(clSetKernelArg(kernel, i, sizeof(cl_mem), &job->buffers[i]));
        CL_CHECK(clSetKernelArg(kernel, 5 + i, sizeof(cl_uint), &numbers[i]));
    }
    size_t global = pieces_of(count, job->group) * job->group;
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, kernel, 1, NULL, &global,
                                    &job->group, 0, NULL, NULL));
}

static void whole_paths(void *data)
{
    struct job *job = data;
    launch(job, WHOLE_PATHS, /*first bounce*/ 1, job->scene.pixels);
}

static void launch_a_bounce(void *data)
{
    struct job *job = data;
    launch(job, START_PATHS, 0, job->scene.pixels);
    for (cl_uint bounce = 1; bounce <= BOUNCES; bounce++)
        launch(job, BOUNCE_ALL, bounce, job->scene.pixels);
}

static void compacted(void *data)
{
    struct job *job = data;
    cl_mem *buffers = job->buffers;
    cl_ulong count = job->scene.pixels;
    launch(job, START_PATHS, 0, count);
    for (cl_uint bounce = 1; bounce <= BOUNCES && count > 0; bounce++) {
        job->living[bounce - 1] = count;
        launch(job, BOUNCE_LISTED, bounce, count);
        check_launch(owb_select(job->owb, job->queue, OWB_UINT, count,
                                buffers[LIST], 0, buffers[ALIVE], 0,
                                buffers[NEXT_LIST], 0, buffers[KEPT], 0,
                                /*events*/ 0, NULL, NULL));
        CL_CHECK(clEnqueueReadBuffer(job->queue, buffers[KEPT], CL_TRUE, 0,
                                     sizeof count, &count, 0, NULL, NULL));
        cl_mem old = buffers[LIST];
        buffers[LIST] = buffers[NEXT_LIST];
        buffers[NEXT_LIST] = old;
    }
}

static void poison_film(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(
        job->queue, job->buffers[FILM], &word, sizeof word, 0,
        job->scene.pixels * sizeof(cl_float4), 0, NULL, NULL));
}

static bool check_film(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->buffers[FILM], CL_TRUE, 0,
                                 job->scene.pixels * sizeof(cl_float4),
                                 job->scene.film, 0, NULL, NULL));
    return film_is_right(&job->scene, job->sample + 1);
}

/* Each rung takes one sample of every pixel. */
static bool climb_ladder(struct job *job)
{
    struct ladder ladder = {.queue = job->queue,
                            .limit = LIMIT_ARITHMETIC,
                            .work = operations(&job->scene),
                            .job = job,
                            .reset = poison_film,
                            .is_right = check_film,
                            .unit = "Mpaths/s",
                            .amount = (double)job->scene.pixels / 1e6};
    climb(&ladder, "whole paths", (struct gain){0, 0}, whole_paths);
    climb(&ladder, "a launch a bounce", (struct gain){0.7, 0.9},
          launch_a_bounce);
    climb(&ladder, "compacted", (struct gain){1.5, 1}, compacted);
    bool right = finish_ladder(&ladder);
    printf("Paths alive:");
    for (int i = 0; i < BOUNCES; i++)
        printf(" %.3g%%",
               round(1e3 * (double)job->living[i] / (double)job->scene.pixels) /
                   10);
    putchar('\n');
    return right;
}

static bool take_picture(struct job *job, cl_uint samples)
{
    poison_film(job);
    for (cl_uint sample = 0; sample < samples; sample++) {
        show_progress("Sample %u of %u", sample + 1, samples);
        job->sample = sample;
        compacted(job);
    }
    clear_progress();
    if (!check_film(job))
        return false;
    develop(&job->scene, "spheres.png");
    return true;
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 3,
                "lesson [WIDTH HEIGHT [SAMPLES]]   draws spheres.png");
    if (argc == 2)
        die_usage("Give a HEIGHT after the WIDTH.");
    cl_uint width = argc > 2 ? parse_number(argv[1], "WIDTH", 8, 8192) : 0;
    cl_uint height = argc > 2 ? parse_number(argv[2], "HEIGHT", 8, 8192) : 0;
    cl_uint samples = argc > 3 ? parse_number(argv[3], "SAMPLES", 1, 65536) : 0;
    cl_device_id device = choose_device();
    enum device_class kind = device_class(device);
    if (!samples)
        samples = kind == CLASS_GPU ? 128 : kind == CLASS_CPU ? 6 : 1;
    if (!width) {
        height = kind == CLASS_GPU ? 1080 : kind == CLASS_CPU ? 162 : 18;
        size_t room = fit_job_size(device, 2 * height * height, PATH_SIZE);
        height = (cl_uint)sqrt((double)room / 2);
        width = height * 16 / 9;
    }
    size_t n = (size_t)width * height;
    require_room(device, 2, 1, n, PATH_SIZE);
    require_writable("spheres.png");
    printf("%u x %u pixels; samples of each: %u\n", width, height, samples);

    struct job job = {.group = 64, .scene = make_scene(width, height)};
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    check_launch(owb_create(&job.owb, context, device, 0));
    char *options = format_string("-D BALLS=%d -D BOUNCES=%d", BALLS, BOUNCES);
    cl_program program = build_program(context, device, "rays.cl", options);
    free(options);
    for (int k = 0; k < KERNELS; k++) {
        job.kernels[k] = clCreateKernel(program, kernel_names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        job.group = fit_group_size(job.kernels[k], device, job.group);
    }
    size_t sizes[BUFFERS] = {sizeof job.scene.balls, n * sizeof(cl_float4),
                             n * PATH_SIZE,          n * sizeof(cl_uchar),
                             n * sizeof(cl_uint),    n * sizeof(cl_uint),
                             sizeof(cl_ulong)};
    for (int i = 0; i < BUFFERS; i++) {
        job.buffers[i] =
            clCreateBuffer(context, CL_MEM_READ_WRITE, sizes[i], NULL, &status);
        CL_CHECK_STATUS("clCreateBuffer", status);
    }
    CL_CHECK(clEnqueueWriteBuffer(job.queue, job.buffers[SCENE], CL_TRUE, 0,
                                  sizes[SCENE], job.scene.balls, 0, NULL,
                                  NULL));

    bool right = climb_ladder(&job) && take_picture(&job, samples);

    free(job.scene.film);
    for (int i = 0; i < BUFFERS; i++)
        CL_CHECK(clReleaseMemObject(job.buffers[i]));
    for (int k = 0; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(job.kernels[k]));
    check_launch(owb_release(job.owb));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
