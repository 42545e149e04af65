#include "histogram.h"

cl_int histogram_create(struct histogram *histogram, cl_context context,
                        cl_device_id device, const char *source,
                        enum kernel_shape shape)
{
    const char *names[] = {"histogram", NULL};
    return spans_create(&histogram->spans, context, device, source, shape,
                        names);
}

cl_int histogram_enqueue(struct histogram *histogram, cl_command_queue queue,
                         cl_mem in, size_t count, cl_mem bins)
{
    if (count > CL_UINT_MAX)
        return NOTE_STATUS("histogram_enqueue", CL_INVALID_VALUE);
    PASS_ON(buffer_holds(bins, HISTOGRAM_BINS, sizeof(cl_uint)));
    if (count > 0)
        PASS_ON(buffer_holds(in, count, 1));

    cl_uint zero = 0;
    TRY(clEnqueueFillBuffer(queue, bins, &zero, sizeof zero, 0,
                            HISTOGRAM_BINS * sizeof zero, 0, NULL, NULL));
    if (count == 0)
        return CL_SUCCESS;

    /* Long spans, because every group has bins to clear and to hand in. */
    const struct spans *spans = &histogram->spans;
    TRY(clSetKernelArg(spans->kernels[0], 3, sizeof(cl_mem), &bins));
    return spans_enqueue(spans, queue, spans->kernels[0], in, count,
                         long_span(spans, count));
}

cl_int histogram_release(struct histogram *histogram)
{
    return spans_release(&histogram->spans);
}
