#include "scan.h"

enum { SUM_SPANS, SCAN_SPANS };

/* Short spans keep the groups that run together close together in memory. */
enum { GPU_SPAN = 2048 };

cl_int scan_create(struct scan *scan, cl_context context, cl_device_id device,
                   const char *source, enum kernel_shape shape)
{
    const char *names[] = {"sum_spans", "scan_spans"};
    *scan = (struct scan){0};
    return spans_create(&scan->spans, context, device, source, shape, names);
}

/* Sum each span, scan those sums to learn where each span starts, and scan
 * each span from there. The middle step is the same job, one level up. */
static cl_int scan_level(struct scan *scan, cl_command_queue queue, cl_mem in,
                         size_t count, cl_mem out, int level)
{
    const struct spans *spans = &scan->spans;
    cl_uint span =
        spans->shape == SHAPE_GPU ? GPU_SPAN : long_span(spans, count);
    size_t span_count = pieces_of(count, span);

    cl_mem sums = NULL;
    if (span_count > 1) {
        PASS_ON(reserve_scratch(spans->context, &scan->sums[level],
                                span_count * sizeof(cl_uint)));
        sums = scan->sums[level].buffer;
        cl_kernel sum_spans = spans->kernels[SUM_SPANS];
        TRY(clSetKernelArg(sum_spans, 3, sizeof(cl_mem), &sums));
        PASS_ON(spans_enqueue(spans, queue, sum_spans, in, count, span));
        PASS_ON(scan_level(scan, queue, sums, span_count, sums, level + 1));
    }
    cl_kernel scan_spans = spans->kernels[SCAN_SPANS];
    TRY(clSetKernelArg(scan_spans, 3, sizeof(cl_mem), &sums));
    TRY(clSetKernelArg(scan_spans, 4, sizeof(cl_mem), &out));
    return spans_enqueue(spans, queue, scan_spans, in, count, span);
}

cl_int scan_enqueue(struct scan *scan, cl_command_queue queue, cl_mem in,
                    size_t count, cl_mem out)
{
    if (count == 0)
        return CL_SUCCESS;
    PASS_ON(buffer_holds(in, count, sizeof(cl_uint)));
    PASS_ON(buffer_holds(out, count, sizeof(cl_uint)));
    return scan_level(scan, queue, in, count, out, 0);
}

cl_int scan_release(struct scan *scan)
{
    for (int level = 0; level < SCAN_LEVELS; level++)
        if (scan->sums[level].buffer)
            TRY(clReleaseMemObject(scan->sums[level].buffer));
    return spans_release(&scan->spans);
}
