/* Lesson 16: count the bytes of a file, with a race and then without. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <errno.h>

#include "workbook.h"

static const char usage[] =
    "lesson FILE       count how often each byte occurs in FILE\n"
    "       lesson sample N   the same for N random bytes\n"
    "       lesson [race N]   with the racy kernel too (10000000 bytes)";

enum { BINS = 256, PIECE = 4 << 20, BYTES_PER_ITEM = 64 };
enum { RACY, GLOBAL, LOCAL, KERNELS };
static const char *names[] = {"count_racy", "count_global", "count_local"};

/* A kernel, and what it has counted in all the pieces so far. */
struct counter {
    cl_kernel kernel;
    size_t local_size;
    unsigned long long totals[BINS];
    double seconds;
};

/* Read up to PIECE bytes. Fewer means that the file has ended. */
static cl_uint read_piece(cl_uchar *piece, FILE *file, const char *path)
{
    size_t n = fread(piece, 1, PIECE, file);
    if (ferror(file))
        die("Can't read %s: %s", path, strerror(errno));
    return (cl_uint)n;
}

/* Make up to PIECE of the bytes that are `left`, each the sum of two dice. */
static cl_uint invent_piece(cl_uchar *piece, long long *left)
{
    cl_uint n = *left < PIECE ? (cl_uint)*left : PIECE;
    for (size_t i = 0; i < n; i++)
        piece[i] = (cl_uchar)(random_int(0, 127) + random_int(0, 128));
    *left -= n;
    return n;
}

/* Count the n bytes that are on the device into `bins`. Return the seconds. */
static double count(cl_command_queue queue, const struct counter *counter,
                    cl_uint n, cl_mem bins_buffer, cl_uint bins[BINS])
{
    size_t bytes = BINS * sizeof *bins;
    memset(bins, 0, bytes);
    CL_CHECK(clEnqueueWriteBuffer(queue, bins_buffer, CL_TRUE, 0, bytes, bins,
                                  0, NULL, NULL));
    CL_CHECK(clSetKernelArg(counter->kernel, 1, sizeof n, &n));
    size_t groups = n / (counter->local_size * BYTES_PER_ITEM) + 1;
    size_t global_size = groups * counter->local_size;
    CL_CHECK(clFinish(queue)); /* keep the writes out of the time */

    double start = now_seconds();
    CL_CHECK(clEnqueueNDRangeKernel(queue, counter->kernel, 1, NULL,
                                    &global_size, &counter->local_size, 0, NULL,
                                    NULL));
    CL_CHECK(clEnqueueReadBuffer(queue, bins_buffer, CL_TRUE, 0, bytes, bins, 0,
                                 NULL, NULL));
    return now_seconds() - start;
}

/* One bar for every 32 values. A bar of 40 would be all of the bytes. */
static void print_chart(const unsigned long long totals[BINS],
                        unsigned long long all)
{
    for (int first = 0; first < BINS; first += 32) {
        unsigned long long sum = 0;
        for (int b = first; b < first + 32; b++)
            sum += totals[b];
        printf("  %3d-%-3d %12llu |", first, first + 31, sum);
        for (unsigned i = 0; i < 40 && i * all < 40 * sum; i++)
            putchar('#');
        putchar('\n');
    }
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 2, usage);
    bool race = argc == 1 || (argc == 3 && strcmp(argv[1], "race") == 0);
    if (argc == 3 && !race && strcmp(argv[1], "sample") != 0)
        die_usage("Give one file at a time.\nUsage: %s", usage);
    long long left = 10000000;
    if (argc == 3)
        left = parse_number(argv[2], "N", 0, CL_LONG_MAX);
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (argc == 2 && !file)
        die("Can't open %s: %s", argv[1], strerror(errno));

    cl_int status;
    cl_device_id device = choose_device();
    require_memory(device, 1, PIECE, 1);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
    cl_program program = build_program(context, device, "histogram.cl", NULL);

    /* 1. Two buffers serve every kernel and every piece. */
    cl_mem piece_buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY, PIECE, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    cl_mem bins_buffer = clCreateBuffer(context, CL_MEM_READ_WRITE,
                                        BINS * sizeof(cl_uint), NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    struct counter counters[KERNELS] = {0};
    int first = race ? RACY : GLOBAL;
    for (int k = first; k < KERNELS; k++) {
        cl_kernel kernel = clCreateKernel(program, names[k], &status);
        CL_CHECK_STATUS("clCreateKernel", status);
        CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &piece_buffer));
        CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &bins_buffer));
        counters[k].kernel = kernel;
        counters[k].local_size = fit_group_size(kernel, device, 256);
    }

    /* 2. Count a piece at a time. A piece's counts fit in 32 bits, and the
     *    host adds them up in 64. */
    cl_uchar *piece = allocate(PIECE, 1);
    unsigned long long all = 0;
    bool right = true;
    cl_uint n;
    do {
        n = file ? read_piece(piece, file, argv[1])
                 : invent_piece(piece, &left);
        cl_uint bins[BINS], expected[BINS] = {0};
        for (size_t i = 0; i < n; i++)
            expected[piece[i]]++;
        if (n > 0)
            CL_CHECK(clEnqueueWriteBuffer(queue, piece_buffer, CL_TRUE, 0, n,
                                          piece, 0, NULL, NULL));
        for (int k = first; k < KERNELS; k++) {
            struct counter *counter = &counters[k];
            if (all == 0) /* a first launch may include compiling */
                count(queue, counter, n, bins_buffer, bins);
            counter->seconds += count(queue, counter, n, bins_buffer, bins);
            for (int b = 0; b < BINS; b++)
                counter->totals[b] += bins[b];
            if (k != RACY) /* a race has no result that we could demand */
                right = same_uints(names[k], bins, expected, BINS) && right;
        }
        all += n;
    } while (right && n == PIECE);

    /* 3. Report. */
    for (int k = first; k < KERNELS; k++) {
        unsigned long long sum = 0;
        for (int b = 0; b < BINS; b++)
            sum += counters[k].totals[b];
        printf("%-12s counted %llu of %llu bytes in %.2f ms\n", names[k], sum,
               all, counters[k].seconds * 1e3);
    }
    if (right)
        print_chart(counters[LOCAL].totals, all);

    /* 4. Release. */
    free(piece);
    if (file)
        fclose(file);
    for (int k = first; k < KERNELS; k++)
        CL_CHECK(clReleaseKernel(counters[k].kernel));
    CL_CHECK(clReleaseMemObject(bins_buffer));
    CL_CHECK(clReleaseMemObject(piece_buffer));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    return verdict(right);
}
