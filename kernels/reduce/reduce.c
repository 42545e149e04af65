/* owb_reduce and owb_locate: the host's side of reduce.cl. */
#include "core/algorithms.h"

#include <stdio.h>

enum { REDUCE, LOCATE, REDUCE_ONCE };
enum { PARTS_SLOT, PLACES_SLOT };

/* Starting a group costs more than adding up fewer values than this. */
enum { LEAST_PER_GROUP = 16384 };

/* A multiple of what `locate` takes in four turns, in either shape. */
enum { WHOLE_TURNS = 4096 };

static cl_int find_program(struct owb *owb, enum owb_type type,
                           enum owb_reduction reduction,
                           const struct owb_program **program)
{
    static const char *const choices[] = {
        [OWB_SUM] = "", [OWB_MIN] = " -D LEAST", [OWB_MAX] = " -D GREATEST"};
    /* The result for no elements, by type and then by reduction. */
    static const char *const nothing[][3] = {
        [OWB_INT] = {"0", "INT_MAX", "INT_MIN"},
        [OWB_UINT] = {"0", "UINT_MAX", "0"},
        [OWB_FLOAT] = {"0", "INFINITY", "-INFINITY"},
        [OWB_LONG] = {"0", "LONG_MAX", "LONG_MIN"},
        [OWB_ULONG] = {"0", "ULONG_MAX", "0"},
        [OWB_DOUBLE] = {"0", "INFINITY", "-INFINITY"}};
    bool sum = reduction == OWB_SUM;
    struct owb_recipe recipe = {.name = "reduce",
                                .kernels = {"reduce", sum ? NULL : "locate",
                                            owb->nvidia ? "reduce_once" : NULL},
                                .group = owb->gpu ? 256 : 1};
    snprintf(recipe.options, sizeof recipe.options,
             "-D T=%s -D INDEX=%s -D NOTHING=%s%s%s",
             owb_type_name(type, /*wraps*/ sum),
             owb_size_of(type) == 4 ? "int" : "long", nothing[type][reduction],
             choices[reduction], owb->nvidia ? " -D NVIDIA" : "");
    return owb_program(owb, &recipe, program);
}

/* Of the first pass. */
static size_t most_groups(const struct owb *owb)
{
    return owb->gpu ? 32 * (size_t)owb->compute_units : 256;
}

static size_t groups_for(const struct owb *owb, size_t count)
{
    size_t groups = count ? pieces_of(count, LEAST_PER_GROUP) : 1;
    return groups < most_groups(owb) ? groups : most_groups(owb);
}

/* Leave one result in `out` for each of its elements. */
static cl_int reduce_pass(struct owb_call *call,
                          const struct owb_program *program,
                          struct owb_array in, struct owb_array out)
{
    cl_ulong count = in.count;
    return LAUNCH(call, program, REDUCE, out.count, ARG(in.buffer), ARG(count),
                  ARG(in.offset), ARG(out.buffer), ARG(out.offset));
}

static cl_int reduce_once(struct owb_call *call,
                          const struct owb_program *program,
                          struct owb_array in, struct owb_array result,
                          size_t groups)
{
    cl_ulong count = in.count;
    cl_mem board;
    cl_uint round;
    PASS_ON(owb_board(call, groups * in.element_size / 4, &board, &round));
    return LAUNCH(call, program, REDUCE_ONCE, groups, ARG(in.buffer),
                  ARG(count), ARG(in.offset), ARG(result.buffer),
                  ARG(result.offset), ARG(board), ARG(round));
}

static cl_int reduce(struct owb_call *call, const struct owb_program *program,
                     struct owb_array in, struct owb_array result)
{
    size_t groups = groups_for(call->owb, in.count), size = in.element_size;
    if (groups == 1)
        return reduce_pass(call, program, in, result);
    /* In the largest jobs, gathering so many notes costs more than a launch. */
    if (call->owb->nvidia && groups < most_groups(call->owb))
        return reduce_once(call, program, in, result, groups);
    struct owb_array parts = owb_array("parts", NULL, 0, groups, size);
    PASS_ON(owb_scratch(call, PARTS_SLOT, groups * size, &parts.buffer));
    PASS_ON(reduce_pass(call, program, in, parts));
    return reduce_pass(call, program, parts, result);
}

static cl_int locate_pass(struct owb_call *call,
                          const struct owb_program *program,
                          struct owb_array in, cl_mem places,
                          struct owb_array out, struct owb_array out_places)
{
    cl_ulong count = in.count;
    cl_ulong span = pieces_of(in.count, WHOLE_TURNS * out.count) * WHOLE_TURNS;
    return LAUNCH(call, program, LOCATE, out.count, ARG(in.buffer), ARG(count),
                  ARG(span), ARG(in.offset), ARG(places), ARG(out.buffer),
                  ARG(out.offset), ARG(out_places.buffer),
                  ARG(out_places.offset));
}

static cl_int locate(struct owb_call *call, const struct owb_program *program,
                     struct owb_array in, struct owb_array result,
                     struct owb_array position)
{
    size_t groups = groups_for(call->owb, in.count), size = in.element_size;
    /* Each group ends with a slow step, so start no more than run at once. */
    if (groups > 8 * (size_t)call->owb->compute_units)
        groups = 8 * (size_t)call->owb->compute_units;
    size_t fewest =
        pieces_of(in.count, owb_long_span(call->owb, program->group, in.count));
    if (groups < fewest)
        groups = fewest;
    if (groups == 1)
        return locate_pass(call, program, in, NULL, result, position);
    struct owb_array parts = owb_array("parts", NULL, 0, groups, size);
    struct owb_array places =
        owb_array("places", NULL, 0, groups, sizeof(cl_ulong));
    PASS_ON(owb_scratch(call, PARTS_SLOT, groups * size, &parts.buffer));
    PASS_ON(owb_scratch(call, PLACES_SLOT, groups * sizeof(cl_ulong),
                        &places.buffer));
    PASS_ON(locate_pass(call, program, in, NULL, parts, places));
    return locate_pass(call, program, parts, places.buffer, result, position);
}

cl_int owb_check_reduction(const struct owb_call *call, enum owb_type type,
                           struct owb_array *in, struct owb_array *result)
{
    PASS_ON(owb_check_number_type(call, type));
    PASS_ON(owb_check_array(call, in, OWB_READ));
    PASS_ON(owb_check_array(call, result, OWB_WRITE));
    /* The result is written last, so one buffer may hold both. */
    if (in->buffer != result->buffer)
        PASS_ON(owb_check_apart(call, in, result));
    return CL_SUCCESS;
}

static cl_int check_and_reduce(struct owb_call *call, enum owb_type type,
                               enum owb_reduction reduction,
                               struct owb_array in, struct owb_array result)
{
    if ((unsigned)reduction > OWB_MAX)
        return REFUSE(call, CL_INVALID_VALUE, "%d is not an owb_reduction",
                      reduction);
    PASS_ON(owb_check_reduction(call, type, &in, &result));
    const struct owb_program *program;
    PASS_ON(find_program(call->owb, type, reduction, &program));
    return reduce(call, program, in, result);
}

cl_int owb_reduce(struct owb *owb, cl_command_queue queue, enum owb_type type,
                  enum owb_reduction reduction, size_t count, cl_mem in,
                  size_t in_offset, cl_mem result, size_t result_offset,
                  cl_uint wait_count, const cl_event *wait_list,
                  cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    size_t size = owb_size_of(type);
    struct owb_array from = owb_array("in", in, in_offset, count, size);
    struct owb_array to = owb_array("result", result, result_offset, 1, size);
    return owb_end(&call, check_and_reduce(&call, type, reduction, from, to));
}

static cl_int check_and_locate(struct owb_call *call, enum owb_type type,
                               enum owb_reduction reduction,
                               struct owb_array arrays[3])
{
    PASS_ON(owb_check_number_type(call, type));
    if (reduction != OWB_MIN && reduction != OWB_MAX)
        return REFUSE(call, CL_INVALID_VALUE,
                      "only OWB_MIN and OWB_MAX have a position");
    PASS_ON(owb_check_arrays(call, arrays, /*inputs*/ 1, /*outputs*/ 2));
    const struct owb_program *program;
    PASS_ON(find_program(call->owb, type, reduction, &program));
    return locate(call, program, arrays[0], arrays[1], arrays[2]);
}

cl_int owb_locate(struct owb *owb, cl_command_queue queue, enum owb_type type,
                  enum owb_reduction reduction, size_t count, cl_mem in,
                  size_t in_offset, cl_mem result, size_t result_offset,
                  cl_mem position, size_t position_offset, cl_uint wait_count,
                  const cl_event *wait_list, cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    size_t size = owb_size_of(type);
    struct owb_array arrays[] = {
        owb_array("in", in, in_offset, count, size),
        owb_array("result", result, result_offset, 1, size),
        owb_array("position", position, position_offset, 1, sizeof(cl_ulong))};
    return owb_end(&call, check_and_locate(&call, type, reduction, arrays));
}
