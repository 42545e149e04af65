/* The device, the buffers and the report file of a benchmark program. */
#include "bench.h"

#include <errno.h>

struct bench open_bench(int argc, char **argv)
{
    struct bench bench = {.small = argc > 1 && !strcmp(argv[1], "--small")};
    if (bench.small) {
        argc--;
        argv++;
    }
    check_usage(argc, argv, 1, "NAME [--small] [REPORT]   add rows to REPORT");
    if (argc > 1) {
        bench.report = fopen(argv[1], "a");
        if (!bench.report)
            die("Can't write to %s: %s.", argv[1], strerror(errno));
    }

    cl_int status;
    bench.device = choose_device();
    bench.context =
        clCreateContext(NULL, 1, &bench.device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    bench.queue = clCreateCommandQueue(bench.context, bench.device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);

    bench.gpu = device_class(bench.device) == CLASS_GPU;
    char *vendor = device_string(bench.device, CL_DEVICE_VENDOR);
    bench.nvidia = bench.gpu && strstr(vendor, "NVIDIA");
    free(vendor);
    return bench;
}

void close_bench(struct bench *bench)
{
    CL_CHECK(clReleaseCommandQueue(bench->queue));
    CL_CHECK(clReleaseContext(bench->context));
    if (bench->report && fclose(bench->report) != 0)
        die("Can't write the report: %s.", strerror(errno));
}

cl_mem bench_buffer(const struct bench *bench, const void *host, size_t size)
{
    require_memory(bench->device, 1, size, 1);
    cl_int status;
    cl_mem buffer =
        clCreateBuffer(bench->context, CL_MEM_READ_WRITE, size, NULL, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    if (host)
        CL_CHECK(clEnqueueWriteBuffer(bench->queue, buffer, CL_TRUE, 0, size,
                                      host, 0, NULL, NULL));
    return buffer;
}

void poison_buffer(cl_command_queue queue, cl_mem buffer)
{
    size_t size;
    CL_CHECK(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    cl_uint word = POISON;
    CL_CHECK(clEnqueueFillBuffer(queue, buffer, &word, sizeof word, 0, size, 0,
                                 NULL, NULL));
}
