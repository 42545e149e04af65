/* Lesson 41: a product of halves, on tensor cores where there are any. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "ladder.h"
#include "launch_check.h"
#include "opencl_workbook.h"
#include "reference.h"
#include "workbook.h"

static const char usage[] = "lesson [M [N [K]]]   draws waves.png";

enum { WARP = 32, BLOCK = 32, LONGEST = 8192 };
enum { CELLS, FRAGMENTS, BLOCKS, KERNELS };
static const char *const names[KERNELS] = {"cells", "fragments", "blocks"};

struct job {
    const struct problem *p;
    cl_command_queue queue;
    struct owb *owb;
    cl_kernel kernels[KERNELS];
    size_t groups[KERNELS];
    cl_mem a, b, c;
    size_t c_size;
    int kernel; /* the current rung's */
};

static void run_kernel(void *data)
{
    struct job *job = data;
    size_t m = job->p->m, n = job->p->n, group = job->groups[job->kernel];
    size_t groups = job->kernel == CELLS ? pieces_of(m * n, group)
                    : job->kernel == FRAGMENTS
                        ? pieces_of(m, 16) * pieces_of(n, 8)
                        : pieces_of(m, BLOCK) * pieces_of(n, BLOCK);
    size_t items = groups * group;
    CL_CHECK(clEnqueueNDRangeKernel(job->queue, job->kernels[job->kernel], 1,
                                    NULL, &items, &group, 0, NULL, NULL));
}

static void run_library(void *data)
{
    struct job *job = data;
    const struct problem *p = job->p;
    check_launch(owb_hgemm(job->owb, job->queue, OWB_ROW_MAJOR, OWB_AS_IS,
                           OWB_TRANSPOSED, p->m, p->n, p->pitch, /*alpha*/ 1,
                           job->a, 0, p->pitch, job->b, 0, p->pitch,
                           /*beta*/ 0, job->c, 0, p->n, 0, NULL, NULL));
}

static void poison_output(void *data)
{
    struct job *job = data;
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(job->queue, job->c, &word, sizeof word, 0,
                                 job->c_size, 0, NULL, NULL));
}

static bool check_output(void *data)
{
    struct job *job = data;
    CL_CHECK(clEnqueueReadBuffer(job->queue, job->c, CL_TRUE, 0, job->c_size,
                                 job->p->c, 0, NULL, NULL));
    return product_is_right(job->p);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 3, usage);
    cl_uint m = argc > 1 ? (cl_uint)parse_number(argv[1], "M", 1, 32768) : 0;
    cl_uint n = argc > 2 ? (cl_uint)parse_number(argv[2], "N", 1, 32768) : m;
    cl_uint k = argc > 3 ? (cl_uint)parse_number(argv[3], "K", 1, LONGEST)
                         : at_most(n, LONGEST);
    require_writable("waves.png");
    cl_device_id device = choose_device();
    if (argc == 1)
        m = n = k = device_class(device) == CLASS_GPU ? 2048 : 256;
    cl_uint pitch = (k + 15) / 16 * 16;
    require_room(device, /*buffers*/ 3, /*arrays*/ 2,
                 (size_t)m * n + (size_t)(m + n) * pitch / 2, sizeof(float));

    /* 1. Two factors of halves, and room for a product of floats. */
    struct problem *p = make_problem(m, n, k, pitch);
    struct job job = {.p = p, .c_size = (size_t)m * n * sizeof(float)};
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    job.queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_mem_flags input = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
    size_t row_size = pitch * sizeof(cl_half);
    job.a = clCreateBuffer(context, input, m * row_size, p->a, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    job.b = clCreateBuffer(context, input, n * row_size, p->b, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    job.c = clCreateBuffer(context, 0, job.c_size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);

    /* 2. Use PTX only where the library has tried it, and found it right. */
    check_launch(owb_create(&job.owb, context, device, 0));
    enum owb_route route;
    check_launch(owb_hgemm_route(job.owb, &route));
    bool ptx = route != OWB_ROUTE_PORTABLE;
    printf("%u x %u sums of %u products, with %s\n", m, n, k,
           ptx ? "tensor cores" : "a model in place of tensor cores");
    char *options = format_string("-D BLOCK=%d%s", BLOCK, ptx ? " -D PTX" : "");
    cl_program program = build_program(context, device, "tensor.cl", options);
    free(options);

    /* 3. The three kernels take the same arguments. */
    for (int i = 0; i < KERNELS; i++) {
        cl_kernel kernel = clCreateKernel(program, names[i], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &job.a));
        CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &job.b));
        CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &job.c));
        CL_CHECK(clSetKernelArg(kernel, 3, sizeof m, &m));
        CL_CHECK(clSetKernelArg(kernel, 4, sizeof n, &n));
        CL_CHECK(clSetKernelArg(kernel, 5, sizeof pitch, &pitch));
        job.kernels[i] = kernel;
        job.groups[i] = fit_group_size(kernel, device, i == CELLS ? 256 : WARP);
    }

    /* 4. Climb. A fragment can't be shared among fewer than 32 lanes. */
    struct ladder ladder = {.queue = job.queue,
                            .limit = LIMIT_ARITHMETIC,
                            .work = 2.0 * m * n * k,
                            .job = &job,
                            .reset = poison_output,
                            .is_right = check_output};
    const char *rungs[] = {"a cell each", "a fragment a warp",
                           "a block a warp"};
    const struct gain gains[] = {{0, 0}, {20, 0.5}, {2, 1}};
    for (int i = 0; i < KERNELS; i++) {
        job.kernel = i;
        if (i == CELLS || job.groups[i] == WARP)
            climb(&ladder, rungs[i], gains[i], run_kernel);
        else
            printf("%-22s is left out: it needs groups of 32\n", rungs[i]);
    }
    climb(&ladder, "the library", (struct gain){3, 30}, run_library);
    bool right = finish_ladder(&ladder);
    if (right)
        show_errors(p, "waves.png");

    /* 5. Release. */
    for (int i = 0; i < KERNELS; i++)
        CL_CHECK(clReleaseKernel(job.kernels[i]));
    CL_CHECK(clReleaseProgram(program));
    check_launch(owb_release(job.owb));
    CL_CHECK(clReleaseMemObject(job.c));
    CL_CHECK(clReleaseMemObject(job.b));
    CL_CHECK(clReleaseMemObject(job.a));
    CL_CHECK(clReleaseCommandQueue(job.queue));
    CL_CHECK(clReleaseContext(context));
    free_problem(p);
    return verdict(right);
}
