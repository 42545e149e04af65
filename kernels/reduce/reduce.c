#include "reduce.h"

/* Starting a group costs more than adding up fewer values than this. */
enum { LEAST_PER_GROUP = 16384 };

cl_int reduce_create(struct reduce *reduce, cl_context context,
                     cl_device_id device, const char *source,
                     enum kernel_shape shape)
{
    *reduce = (struct reduce){.context = context};
    PASS_ON(resolve_shape(device, &shape));
    cl_uint units;
    TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units,
                        &units, NULL));
    reduce->most_groups = shape == SHAPE_GPU ? 32 * (size_t)units : 256;
    return create_shaped_kernel(context, device, source, "reduce", shape,
                                &reduce->kernel, &reduce->group);
}

static cl_int enqueue_pass(const struct reduce *reduce, cl_command_queue queue,
                           cl_mem in, cl_ulong count, cl_mem sums,
                           size_t groups)
{
    TRY(clSetKernelArg(reduce->kernel, 0, sizeof(cl_mem), &in));
    TRY(clSetKernelArg(reduce->kernel, 1, sizeof count, &count));
    TRY(clSetKernelArg(reduce->kernel, 2, sizeof(cl_mem), &sums));
    size_t work_items = groups * reduce->group;
    TRY(clEnqueueNDRangeKernel(queue, reduce->kernel, 1, NULL, &work_items,
                               &reduce->group, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int reduce_enqueue(struct reduce *reduce, cl_command_queue queue, cl_mem in,
                      size_t count, cl_mem sum)
{
    PASS_ON(buffer_holds(sum, 1, sizeof(cl_float)));
    if (count == 0) /* nothing is read, so any buffer will do as the input */
        return enqueue_pass(reduce, queue, sum, 0, sum, 1);
    PASS_ON(buffer_holds(in, count, sizeof(cl_float)));

    size_t groups = pieces_of(count, LEAST_PER_GROUP);
    if (groups == 1)
        return enqueue_pass(reduce, queue, in, count, sum, 1);
    if (groups > reduce->most_groups)
        groups = reduce->most_groups;
    PASS_ON(reserve_scratch(reduce->context, &reduce->sums,
                            groups * sizeof(cl_float)));
    cl_mem sums = reduce->sums.buffer;
    PASS_ON(enqueue_pass(reduce, queue, in, count, sums, groups));
    return enqueue_pass(reduce, queue, sums, groups, sum, 1);
}

cl_int reduce_release(struct reduce *reduce)
{
    if (reduce->sums.buffer)
        TRY(clReleaseMemObject(reduce->sums.buffer));
    TRY(clReleaseKernel(reduce->kernel));
    return CL_SUCCESS;
}
