/* owb_transpose: the host's side of transpose.cl. */
#include "core/core.h"

#include <stdint.h>
#include <stdio.h>

struct tile {
    size_t height, width;
};

/* Whether a CPU's tile should pass through local memory. Lines that are a
 * multiple of 4 KiB apart share one set of the first cache, which holds fewer
 * than the sixteen that a block writes. A matrix that is too large for the last
 * cache waits for memory anyway, and then the extra copy only costs time. */
static bool suits_staging(size_t size, size_t rows, size_t columns)
{
    return (rows * size + 16) % 4096 <= 32 && rows >= 32 && columns >= 16 &&
           rows * columns * size <= (size_t)8 << 20;
}

static cl_int find_for_cpu(struct owb *owb, size_t size, size_t rows,
                           size_t columns, struct tile *tile,
                           const struct owb_program **program)
{
    bool few_rows = rows < 32 && columns >= 1024;
    bool few_columns = columns < 32 && rows >= 1024;
    *tile = few_rows      ? (struct tile){rows, 1024}
            : few_columns ? (struct tile){1024, columns}
                          : (struct tile){128, 128};

    /* Some drivers keep as much local memory again for themselves. */
    struct tile small = {128, few_columns ? columns : 64};
    size_t room = (size_t)owb->local_bytes / 2 / ((small.height + 16) * size);
    while (!few_columns && small.width > 16 && small.width > room)
        small.width /= 2;
    bool staged = suits_staging(size, rows, columns) && small.width <= room;
    if (staged)
        *tile = small;

    struct owb_recipe recipe = {
        .name = "transpose", .kernels = {"transpose"}, .group = 1};
    snprintf(recipe.options, sizeof recipe.options,
             "-D T=%s -D HEIGHT=%zu -D WIDTH=%zu%s%s%s", owb_bits_name(size),
             tile->height, tile->width, few_rows ? " -D FEW_ROWS" : "",
             few_columns ? " -D FEW_COLUMNS" : "", staged ? " -D STAGED" : "");
    return owb_program(owb, &recipe, program);
}

/* The power of two that covers a thin matrix's short side, or 0 if a square
 * tile would be more than half full anyway. */
static size_t thin_side(size_t side, size_t other)
{
    if (side > 32 || other < 1024)
        return 0;
    size_t power = 1;
    while (power < side)
        power *= 2;
    return power;
}

static cl_int find_for_gpu(struct owb *owb, size_t size, size_t rows,
                           size_t columns, struct tile *tile,
                           const struct owb_program **program)
{
    struct owb_recipe recipe = {.name = "transpose",
                                .kernels = {"transpose"},
                                .group = 256,
                                .gpu = true,
                                .local_bytes = (size_t)64 * 65 * 4};
    size_t height = thin_side(rows, columns), width = thin_side(columns, rows);
    snprintf(recipe.options, sizeof recipe.options, "-D T=%s -D %s=%zu",
             owb_bits_name(size),
             height  ? "HEIGHT"
             : width ? "WIDTH"
                     : "SQUARE",
             height + width);
    PASS_ON(owb_program(owb, &recipe, program));

    /* As TILE in transpose.cl. */
    size_t side = size == 4 && (*program)->group == 256 ? 64 : 32;
    size_t area = side * side;
    tile->height = height ? height : width ? area / width : side;
    tile->width = area / tile->height;
    return CL_SUCCESS;
}

static cl_int transpose(struct owb_call *call, enum owb_type type, size_t rows,
                        size_t columns, struct owb_array in,
                        struct owb_array out)
{
    PASS_ON(owb_check_type(call, type));
    if (columns > 0 && rows > SIZE_MAX / columns)
        return REFUSE(call, CL_INVALID_BUFFER_SIZE,
                      "no buffer holds %zu x %zu elements", rows, columns);
    PASS_ON(owb_check_array(call, &in, OWB_READ));
    PASS_ON(owb_check_array(call, &out, OWB_WRITE));
    PASS_ON(owb_check_apart(call, &in, &out));
    if (rows == 0 || columns == 0)
        return CL_SUCCESS;
    const struct owb_program *program;
    struct tile tile = {1, 1};
    size_t size = in.element_size;
    /* llvmpipe takes many seconds to build the CPU's shape. */
    PASS_ON(
        call->owb->gpu || call->owb->llvmpipe
            ? find_for_gpu(call->owb, size, rows, columns, &tile, &program)
            : find_for_cpu(call->owb, size, rows, columns, &tile, &program));
    size_t tiles =
        pieces_of(rows, tile.height) * pieces_of(columns, tile.width);
    if (tiles > INT32_MAX || tiles > SIZE_MAX / program->group)
        return REFUSE(call, CL_INVALID_GLOBAL_WORK_SIZE,
                      "%zu tiles are too many for one launch", tiles);
    cl_ulong row_count = rows, column_count = columns;
    return LAUNCH(call, program, 0, tiles, ARG(in.buffer), ARG(row_count),
                  ARG(column_count), ARG(in.offset), ARG(out.buffer),
                  ARG(out.offset));
}

cl_int owb_transpose(struct owb *owb, cl_command_queue queue,
                     enum owb_type type, size_t rows, size_t columns, cl_mem in,
                     size_t in_offset, cl_mem out, size_t out_offset,
                     cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    size_t count = rows * columns, size = owb_size_of(type);
    struct owb_array from = owb_array("in", in, in_offset, count, size);
    struct owb_array to = owb_array("out", out, out_offset, count, size);
    return owb_end(&call, transpose(&call, type, rows, columns, from, to));
}
