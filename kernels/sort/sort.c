#include "sort.h"

enum { COUNT_DIGITS, SCATTER };

/* As in sort.cl. The span is one tile for a group of 256. */
enum { DIGITS = 256, GPU_SPAN = 19 * 256 };

cl_int sort_create(struct sort *sort, cl_context context, cl_device_id device,
                   const char *source, enum kernel_shape shape)
{
    const char *names[] = {"count_digits", "scatter"};
    *sort = (struct sort){0};
    PASS_ON(spans_create(&sort->spans, context, device, source, shape, names));
    cl_int status = scan_create(&sort->scan, context, device, source, shape);
    if (status != CL_SUCCESS)
        spans_release(&sort->spans);
    return status;
}

/* Move the keys from `in` to `out`, in the order of the byte at `shift`. */
static cl_int sort_by_byte(struct sort *sort, cl_command_queue queue, cl_mem in,
                           size_t count, cl_uint span, cl_uint shift,
                           cl_mem out)
{
    cl_mem table = sort->table.buffer;
    cl_kernel count_digits = sort->spans.kernels[COUNT_DIGITS];
    TRY(clSetKernelArg(count_digits, 3, sizeof shift, &shift));
    TRY(clSetKernelArg(count_digits, 4, sizeof(cl_mem), &table));
    PASS_ON(spans_enqueue(&sort->spans, queue, count_digits, in, count, span));

    size_t entries = DIGITS * pieces_of(count, span);
    PASS_ON(scan_enqueue(&sort->scan, queue, table, entries, table));

    cl_kernel scatter = sort->spans.kernels[SCATTER];
    TRY(clSetKernelArg(scatter, 3, sizeof shift, &shift));
    TRY(clSetKernelArg(scatter, 4, sizeof(cl_mem), &table));
    TRY(clSetKernelArg(scatter, 5, sizeof(cl_mem), &out));
    return spans_enqueue(&sort->spans, queue, scatter, in, count, span);
}

cl_int sort_enqueue(struct sort *sort, cl_command_queue queue, cl_mem keys,
                    size_t count)
{
    if (count == 0)
        return CL_SUCCESS;
    if (count > CL_UINT_MAX)
        return NOTE_STATUS("sort_enqueue", CL_INVALID_VALUE);
    PASS_ON(buffer_holds(keys, count, sizeof(cl_uint)));

    const struct spans *spans = &sort->spans;
    cl_uint span =
        spans->shape == SHAPE_GPU ? GPU_SPAN : long_span(spans, count);
    PASS_ON(reserve_scratch(spans->context, &sort->other_keys,
                            count * sizeof(cl_uint)));
    PASS_ON(reserve_scratch(spans->context, &sort->table,
                            DIGITS * pieces_of(count, span) * sizeof(cl_uint)));

    /* There and back, twice, so the keys end where they began. */
    cl_mem other = sort->other_keys.buffer;
    PASS_ON(sort_by_byte(sort, queue, keys, count, span, 0, other));
    PASS_ON(sort_by_byte(sort, queue, other, count, span, 8, keys));
    PASS_ON(sort_by_byte(sort, queue, keys, count, span, 16, other));
    return sort_by_byte(sort, queue, other, count, span, 24, keys);
}

cl_int sort_release(struct sort *sort)
{
    if (sort->table.buffer)
        TRY(clReleaseMemObject(sort->table.buffer));
    if (sort->other_keys.buffer)
        TRY(clReleaseMemObject(sort->other_keys.buffer));
    PASS_ON(scan_release(&sort->scan));
    return spans_release(&sort->spans);
}
