/* owb_fft and owb_fft_2d: the passes along each axis, and Bluestein's method
 * for a length that can't be split into them. */
#include "plan.h"

#include <stdint.h>

enum { SPARE_SLOT, WORK_SLOT, CHIRP_SLOT };
enum { MAKE_CHIRP, CHIRP_IN, APPLY_FILTER, CHIRP_OUT };

/* Bluestein's method takes a batch in parts of about this many points, to bound
 * its scratch memory. Its kernels square an index, which limits the length. */
enum { WORK_POINTS = 1 << 24, LONGEST_CHIRP = 1 << 30 };

/* The transforms along one axis. All that follows `plan` is for chirp.cl. */
struct axis {
    cl_ulong points, spacing;
    struct fft_plan plan;
    const struct owb_program *chirp; /* NULL if the length is smooth */
    cl_uint bits;
    size_t rows_at_once;
};

static cl_int take_scratch(struct owb_call *call, int slot, size_t count,
                           struct owb_array *array)
{
    *array = owb_array("scratch", NULL, 0, count, sizeof(cl_float2));
    return owb_scratch(call, slot, count * sizeof(cl_float2), &array->buffer);
}

/* Build the programs and reserve the memory for `count` points in all. That is
 * all that can be refused, so it comes before any pass is queued. */
static cl_int prepare(struct owb_call *call, size_t count, struct axis *axis)
{
    struct owb *owb = call->owb;
    struct owb_array reserved;
    if (owb_is_smooth(axis->points)) {
        PASS_ON(owb_plan_fft(owb, axis->points, axis->spacing, &axis->plan));
    } else {
        while ((cl_ulong)1 << axis->bits < 2 * axis->points - 1)
            axis->bits++;
        size_t padded = (size_t)1 << axis->bits, rows = count / axis->points;
        axis->rows_at_once =
            pieces_of(rows, pieces_of(rows, pieces_of(WORK_POINTS, padded)));
        count = (axis->rows_at_once + 1) * padded;
        struct owb_recipe recipe = {
            .name = "fft",
            .options = "-D CHIRP",
            .kernels = {"make_chirp", "chirp_in", "apply_filter", "chirp_out"},
            .group = 256};
        PASS_ON(owb_program(owb, &recipe, &axis->chirp));
        PASS_ON(owb_plan_fft(owb, padded, 1, &axis->plan));
        PASS_ON(take_scratch(call, WORK_SLOT, count, &reserved));
        PASS_ON(take_scratch(call, CHIRP_SLOT, axis->points, &reserved));
    }
    if (axis->plan.count > 1)
        PASS_ON(take_scratch(call, SPARE_SLOT, count, &reserved));
    return CL_SUCCESS;
}

/* The passes go to and fro between scratch memory and `out`. The last writes
 * each point where it read one, so it alone can work in place. That is faster,
 * so the first goes to `out` if that leads there and loses no input. */
static cl_int run_passes(struct owb_call *call, const struct fft_plan *plan,
                         cl_float sign, struct owb_array from,
                         struct owb_array out)
{
    struct owb_array spare = {0};
    if (plan->count > 1)
        PASS_ON(take_scratch(call, SPARE_SLOT, out.count, &spare));
    bool in_place = from.buffer == out.buffer && from.offset == out.offset;
    int shift = !in_place && plan->count % 2 == 0;
    for (int i = 0; i < plan->count; i++) {
        const struct fft_pass *pass = &plan->passes[i];
        struct owb_array to =
            i == plan->count - 1 || (i + shift) % 2 ? out : spare;
        cl_uint backwards = (i + (plan->spacing > 1)) % 2;
        cl_ulong count = out.count / pass->radix;
        cl_float unit = 1 / (cl_float)(pass->out_gap * pass->radix);
        cl_float scale = sign < 0 ? 1 / (cl_float)pass->radix : 1;
        PASS_ON(LAUNCH(call, pass->program, 0,
                       pieces_of(count, pass->butterflies), ARG(from.buffer),
                       ARG(from.offset), ARG(pass->in_gap), ARG(to.buffer),
                       ARG(to.offset), ARG(pass->out_gap), ARG(count),
                       ARG(plan->spacing), ARG(unit), ARG(sign), ARG(scale),
                       ARG(backwards)));
        from = to;
    }
    return CL_SUCCESS;
}

/* Bluestein's method, for `rows` sequences from the `first` on. */
static cl_int convolve(struct owb_call *call, const struct axis *axis,
                       cl_float sign, cl_ulong first, size_t rows,
                       struct owb_array from, struct owb_array out)
{
    cl_ulong count = (rows + 1) << axis->bits;
    size_t groups = pieces_of(count, axis->chirp->group);
    struct owb_array work, chirp;
    PASS_ON(take_scratch(call, WORK_SLOT, count, &work));
    PASS_ON(take_scratch(call, CHIRP_SLOT, axis->points, &chirp));
    PASS_ON(LAUNCH(call, axis->chirp, MAKE_CHIRP,
                   pieces_of((size_t)1 << axis->bits, axis->chirp->group),
                   ARG(work.buffer), ARG(axis->bits), ARG(axis->points),
                   ARG(chirp.buffer)));
    PASS_ON(LAUNCH(call, axis->chirp, CHIRP_IN, groups, ARG(work.buffer),
                   ARG(count), ARG(axis->bits), ARG(axis->points),
                   ARG(axis->spacing), ARG(first), ARG(sign), ARG(chirp.buffer),
                   ARG(from.buffer), ARG(from.offset)));
    PASS_ON(run_passes(call, &axis->plan, /*forward*/ 1, work, work));
    PASS_ON(LAUNCH(call, axis->chirp, APPLY_FILTER, groups, ARG(work.buffer),
                   ARG(count), ARG(axis->bits)));
    PASS_ON(run_passes(call, &axis->plan, /*inverse*/ -1, work, work));
    return LAUNCH(call, axis->chirp, CHIRP_OUT, groups, ARG(work.buffer),
                  ARG(count), ARG(axis->bits), ARG(axis->points),
                  ARG(axis->spacing), ARG(first), ARG(sign), ARG(chirp.buffer),
                  ARG(out.buffer), ARG(out.offset));
}

static cl_int run_axis(struct owb_call *call, const struct axis *axis,
                       cl_float sign, struct owb_array from,
                       struct owb_array out)
{
    if (!axis->chirp)
        return run_passes(call, &axis->plan, sign, from, out);
    size_t rows = out.count / axis->points, most = axis->rows_at_once;
    for (size_t first = 0; first < rows; first += most)
        PASS_ON(convolve(call, axis, sign, first,
                         rows - first < most ? rows - first : most, from, out));
    return CL_SUCCESS;
}

static cl_int transform(struct owb_call *call, enum owb_direction direction,
                        size_t rows, size_t columns, struct owb_array from,
                        struct owb_array out)
{
    if (out.count == 0)
        return CL_SUCCESS;
    cl_float sign = direction == OWB_INVERSE ? -1 : 1;
    if (columns == 1) { /* one column lies as a row does */
        columns = rows;
        rows = 1;
    }
    struct axis along = {.points = columns, .spacing = 1};
    struct axis down = {.points = rows, .spacing = columns};
    /* A small plane takes one pass for both axes. */
    if (rows > 1 && owb_is_smooth(rows * columns)) {
        cl_int status =
            owb_plan_one_pass(call->owb, rows, columns, &along.plan);
        if (status == CL_SUCCESS)
            return run_passes(call, &along.plan, sign, from, out);
        if (status != OWB_UNFIT)
            return status;
    }
    PASS_ON(prepare(call, out.count, &along));
    if (rows > 1)
        PASS_ON(prepare(call, out.count, &down));
    PASS_ON(run_axis(call, &along, sign, from, out));
    return rows > 1 ? run_axis(call, &down, sign, out, out) : CL_SUCCESS;
}

static cl_int check_and_transform(struct owb_call *call,
                                  enum owb_direction direction, size_t rows,
                                  size_t columns, size_t batch, cl_mem in,
                                  size_t in_offset, cl_mem out,
                                  size_t out_offset)
{
    if ((unsigned)direction > OWB_INVERSE)
        return REFUSE(call, CL_INVALID_VALUE, "%d is not an owb_direction",
                      direction);
    size_t sides[] = {rows, columns}, count = batch;
    for (int i = 0; i < 2; i++) {
        if (sides[i] == 0)
            return REFUSE(call, CL_INVALID_VALUE, "a length is 0");
        if (sides[i] > LONGEST_CHIRP && !owb_is_smooth(sides[i]))
            return REFUSE(
                call, CL_INVALID_VALUE,
                "a length of %zu is above 2^30, and has a prime factor above 7",
                sides[i]);
        if (count > SIZE_MAX / sides[i])
            return REFUSE(call, CL_INVALID_BUFFER_SIZE,
                          "no buffer holds %zu x %zu x %zu points", batch, rows,
                          columns);
        count *= sides[i];
    }
    struct owb_array from =
        owb_array("in", in, in_offset, count, sizeof(cl_float2));
    struct owb_array to =
        owb_array("out", out, out_offset, count, sizeof(cl_float2));
    PASS_ON(owb_check_array(call, &from, OWB_READ));
    PASS_ON(owb_check_array(call, &to, OWB_READ_WRITE));
    if (in != out || in_offset != out_offset)
        PASS_ON(owb_check_apart(call, &from, &to));
    return transform(call, direction, rows, columns, from, to);
}

cl_int owb_fft(struct owb *owb, cl_command_queue queue,
               enum owb_direction direction, size_t points, size_t batch,
               cl_mem in, size_t in_offset, cl_mem out, size_t out_offset,
               cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    return owb_end(&call,
                   check_and_transform(&call, direction, 1, points, batch, in,
                                       in_offset, out, out_offset));
}

cl_int owb_fft_2d(struct owb *owb, cl_command_queue queue,
                  enum owb_direction direction, size_t rows, size_t columns,
                  size_t batch, cl_mem in, size_t in_offset, cl_mem out,
                  size_t out_offset, cl_uint wait_count,
                  const cl_event *wait_list, cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    return owb_end(&call,
                   check_and_transform(&call, direction, rows, columns, batch,
                                       in, in_offset, out, out_offset));
}
