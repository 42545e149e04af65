#include "transpose.h"

#include <stdint.h>

enum { TILE = 64 }; /* transpose.cl has the same number */

cl_int transpose_create(struct transpose *transpose, cl_context context,
                        cl_device_id device, const char *source,
                        enum kernel_shape shape)
{
    return create_shaped_kernel(context, device, source, "transpose", shape,
                                &transpose->kernel, &transpose->group);
}

cl_int transpose_enqueue(struct transpose *transpose, cl_command_queue queue,
                         cl_mem in, size_t rows, size_t columns, cl_mem out)
{
    if (rows == 0 || columns == 0)
        return CL_SUCCESS;
    if (rows > SIZE_MAX / columns)
        return NOTE_STATUS("transpose_enqueue", CL_INVALID_BUFFER_SIZE);
    PASS_ON(buffer_holds(in, rows * columns, sizeof(cl_float)));
    PASS_ON(buffer_holds(out, rows * columns, sizeof(cl_float)));
    if (in == out)
        return NOTE_STATUS("transpose_enqueue", CL_MEM_COPY_OVERLAP);
    size_t tiles = pieces_of(rows, TILE) * pieces_of(columns, TILE);
    if (tiles > INT32_MAX || tiles > SIZE_MAX / transpose->group)
        return NOTE_STATUS("transpose_enqueue", CL_INVALID_GLOBAL_WORK_SIZE);

    cl_kernel kernel = transpose->kernel;
    cl_ulong row_count = rows, column_count = columns;
    TRY(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
    TRY(clSetKernelArg(kernel, 1, sizeof row_count, &row_count));
    TRY(clSetKernelArg(kernel, 2, sizeof column_count, &column_count));
    TRY(clSetKernelArg(kernel, 3, sizeof(cl_mem), &out));
    size_t work_items = tiles * transpose->group;
    TRY(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &work_items,
                               &transpose->group, 0, NULL, NULL));
    return CL_SUCCESS;
}

cl_int transpose_release(struct transpose *transpose)
{
    TRY(clReleaseKernel(transpose->kernel));
    return CL_SUCCESS;
}
