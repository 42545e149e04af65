/* owb_sort and owb_sort_pairs: the host's side of sort.cl. */
#include "core/algorithms.h"

#include <stdio.h>

enum { COUNT_DIGITS, SCATTER, SORT_BUCKETS };
enum { COUNT_ALL_DIGITS, SWEEP };
enum { PLACE_BY_RANK = 2, COPY_BACK };
enum { DIGITS = 256 }; /* as in sort.cl */

/* The keys and their values: the caller's, or the copies in scratch memory. */
struct side {
    struct owb_array keys, values;
};

struct sorter {
    struct owb_call *call;
    const struct owb_program *program;
    cl_ulong count;
    cl_uint span;
    size_t spans;
    cl_mem table;
};

/* How many keys each work-item of a GPU takes. A tile of them, with their
 * values, fills most of local memory. */
static size_t keys_each(const struct owb *owb, size_t key_size,
                        size_t value_size)
{
    size_t item_size = key_size + value_size;
    if (owb->nvidia)
        return key_size == 4 && value_size <= 4 ? 32 : 18;
    return item_size == 4 ? 19 : item_size == 8 ? 9 : 5;
}

/* A GPU's span is whole tiles of 256 work-items: one for NVIDIA, and otherwise
 * enough to keep the table small. */
static cl_uint choose_span(const struct owb *owb, size_t count, size_t each)
{
    if (!owb->gpu)
        return owb_long_span(owb, 1, count);
    size_t tile = 256 * each;
    return (cl_uint)(owb->nvidia ? tile : tile * pieces_of(4096, tile));
}

static cl_int find_program(struct owb *owb, enum owb_type type,
                           size_t value_size,
                           const struct owb_program **program)
{
    struct owb_recipe recipe = {
        .name = "sort",
        .kernels = {"count_digits", "scatter", "sort_buckets"},
        .group = owb->gpu ? 256 : 1,
        .local_bytes = owb->gpu ? 31 * 1024 : 0};
    if (owb->nvidia)
        recipe = (struct owb_recipe){.name = "sort",
                                     .kernels = {"count_all_digits", "sweep"},
                                     .group = DIGITS,
                                     .exact = true};
    if (owb->gpu) {
        recipe.kernels[PLACE_BY_RANK] = "place_by_rank";
        recipe.kernels[COPY_BACK] = "copy_back";
    }
    size_t size = owb_size_of(type);
    /* llvmpipe is slow to build the batches of cpu.cl, and warns of them. */
    bool batches = !owb->gpu && !owb->llvmpipe;
    char pairs[48] = "";
    if (value_size > 0)
        snprintf(pairs, sizeof pairs, " -D VALUE=%s -D WIDER=%s",
                 owb_bits_name(value_size),
                 owb_bits_name(size > value_size ? size : value_size));
    snprintf(
        recipe.options, sizeof recipe.options, "-D KEY=%s -D KEYS=%zu%s%s%s%s",
        owb_bits_name(size), keys_each(owb, size, value_size),
        type == OWB_FLOAT || type == OWB_DOUBLE ? " -D FLOATING" : "", pairs,
        owb->nvidia ? " -D NVIDIA" : "", batches ? " -D BATCH=32" : "");
    return owb_program(owb, &recipe, program);
}

/* Move everything to the other side, in the order of one byte of the keys. */
static cl_int sort_by_byte(const struct sorter *s, struct side from,
                           struct side to, cl_uint shift, cl_uint flip)
{
    cl_mem board = NULL;
    cl_uint round = 0;
    if (s->call->owb->nvidia) {
        PASS_ON(owb_board(s->call, DIGITS * s->spans, &board, &round));
        return LAUNCH(s->call, s->program, SWEEP, s->spans,
                      ARG(from.keys.buffer), ARG(s->count),
                      ARG(from.keys.offset), ARG(shift), ARG(flip),
                      ARG(s->table), ARG(to.keys.buffer), ARG(to.keys.offset),
                      ARG(from.values.buffer), ARG(from.values.offset),
                      ARG(to.values.buffer), ARG(to.values.offset), ARG(board),
                      ARG(round));
    }
    PASS_ON(LAUNCH(s->call, s->program, COUNT_DIGITS, s->spans,
                   ARG(from.keys.buffer), ARG(s->count), ARG(s->span),
                   ARG(from.keys.offset), ARG(shift), ARG(flip),
                   ARG(s->table)));
    PASS_ON(owb_scan_table(s->call, s->table, DIGITS * s->spans));
    return LAUNCH(s->call, s->program, SCATTER, s->spans, ARG(from.keys.buffer),
                  ARG(s->count), ARG(s->span), ARG(from.keys.offset),
                  ARG(shift), ARG(flip), ARG(s->table), ARG(to.keys.buffer),
                  ARG(to.keys.offset), ARG(from.values.buffer),
                  ARG(from.values.offset), ARG(to.values.buffer),
                  ARG(to.values.offset));
}

/* For NVIDIA, the table holds the count of each digit of each byte in all the
 * keys. No pass changes those, so one reading serves for all. */
static cl_int count_all_digits(struct sorter *s, struct owb_array keys)
{
    size_t size = keys.element_size * DIGITS * sizeof(cl_uint);
    PASS_ON(owb_scratch(s->call, TABLE_SLOT, size, &s->table));
    PASS_ON(owb_clear(s->call, s->table, 0, size));
    size_t groups = pieces_of(keys.count, 4096);
    size_t most = 8 * (size_t)s->call->owb->compute_units;
    return LAUNCH(s->call, s->program, COUNT_ALL_DIGITS,
                  groups < most ? groups : most, ARG(keys.buffer),
                  ARG(s->count), ARG(keys.offset), ARG(s->table));
}

/* Whether to compare every key with every other is quicker than the passes. It
 * has been measured only on NVIDIA's GPUs: an H100 gains up to 8,000 keys. */
static bool suits_ranks(const struct owb *owb, size_t count)
{
    return owb->gpu && owb->capability > 0 &&
           count <= ((size_t)owb->compute_units << 19) / count;
}

static cl_int sort_by_rank(const struct sorter *s, struct side given,
                           struct side other, cl_uint flip, cl_uint sign)
{
    int top_byte = given.keys.element_size == 4 ? 24 : 56;
    cl_ulong key_flip = (flip ? CL_ULONG_MAX : 0) ^ (cl_ulong)sign << top_byte;
    cl_uint count = (cl_uint)s->count;
    size_t group = s->program->group, team = group < 16 ? group : 16;
    PASS_ON(LAUNCH(s->call, s->program, PLACE_BY_RANK,
                   pieces_of(count, group / team), ARG(given.keys.buffer),
                   ARG(count), ARG(given.keys.offset), ARG(key_flip),
                   ARG(given.values.buffer), ARG(given.values.offset),
                   ARG(other.keys.buffer), ARG(other.values.buffer)));
    return LAUNCH(s->call, s->program, COPY_BACK, pieces_of(count, group),
                  ARG(other.keys.buffer), ARG(count), ARG(other.values.buffer),
                  ARG(given.keys.buffer), ARG(given.keys.offset),
                  ARG(given.values.buffer), ARG(given.values.offset));
}

/* Buckets save most of the launches. But all the keys may be in one, which only
 * one core works on. So the more cores there are, the fewer keys it suits. */
static bool suits_buckets(const struct owb *owb, size_t count)
{
    return !owb->gpu && !owb->llvmpipe &&
           count <= ((size_t)1 << 21) / owb->compute_units;
}

static cl_int sort_by_buckets(const struct sorter *s, struct side given,
                              struct side other, cl_uint flip, cl_uint sign)
{
    cl_uint count = (cl_uint)s->count, spans = (cl_uint)s->spans;
    cl_uint top_byte = 8 * (cl_uint)given.keys.element_size - 8;
    PASS_ON(sort_by_byte(s, given, other, top_byte, flip ^ sign));
    return LAUNCH(s->call, s->program, SORT_BUCKETS, DIGITS,
                  ARG(other.keys.buffer), ARG(count), ARG(spans), ARG(flip),
                  ARG(s->table), ARG(given.keys.buffer), ARG(given.keys.offset),
                  ARG(other.values.buffer), ARG(given.values.buffer),
                  ARG(given.values.offset));
}

/* Room for a second copy of `array`, if it has any elements. */
static cl_int make_twin(struct owb_call *call, int slot, struct owb_array array,
                        struct owb_array *twin)
{
    *twin = owb_array(array.name, NULL, 0, array.count, array.element_size);
    if (array.count == 0)
        return CL_SUCCESS;
    return owb_scratch(call, slot, array.count * array.element_size,
                       &twin->buffer);
}

static cl_int sort(struct owb_call *call, enum owb_type type,
                   enum owb_order order, struct side given)
{
    struct owb *owb = call->owb;
    size_t count = given.keys.count, size = given.keys.element_size;
    size_t value_size = given.values.element_size;
    struct sorter s = {.call = call, .count = count};
    PASS_ON(find_program(owb, type, value_size, &s.program));
    s.span = choose_span(owb, count, keys_each(owb, size, value_size));
    s.spans = pieces_of(count, s.span);

    /* The first pass writes only to scratch memory, and later ones ask for no
     * more. So a shortage leaves the keys as they were. */
    struct side other;
    PASS_ON(make_twin(call, OTHER_KEYS_SLOT, given.keys, &other.keys));
    PASS_ON(make_twin(call, OTHER_VALUES_SLOT, given.values, &other.values));

    /* Inverting every digit reverses the order, and inverting the sign bit puts
     * negative integers first. */
    cl_uint flip = order == OWB_DESCENDING ? 255 : 0;
    cl_uint sign = type == OWB_INT || type == OWB_LONG ? 128 : 0;
    if (suits_ranks(owb, count))
        return sort_by_rank(&s, given, other, flip, sign);

    if (owb->nvidia)
        PASS_ON(count_all_digits(&s, given.keys));
    else
        PASS_ON(owb_scratch(call, TABLE_SLOT,
                            DIGITS * s.spans * sizeof(cl_uint), &s.table));

    if (suits_buckets(owb, count))
        return sort_by_buckets(&s, given, other, flip, sign);

    /* There and back, so the keys end where they began. */
    for (cl_uint shift = 0; shift < 8 * size; shift += 16) {
        bool last = shift + 16 == 8 * size;
        PASS_ON(sort_by_byte(&s, given, other, shift, flip));
        PASS_ON(sort_by_byte(&s, other, given, shift + 8,
                             last ? flip ^ sign : flip));
    }
    return CL_SUCCESS;
}

static cl_int check_and_sort(struct owb_call *call, enum owb_type type,
                             enum owb_order order, struct side given)
{
    PASS_ON(owb_check_type(call, type));
    if (order != OWB_ASCENDING && order != OWB_DESCENDING)
        return REFUSE(call, CL_INVALID_VALUE, "%d is not an owb_order", order);
    PASS_ON(owb_check_count(call, given.keys.count));
    PASS_ON(owb_check_array(call, &given.keys, OWB_READ_WRITE));
    PASS_ON(owb_check_array(call, &given.values, OWB_READ_WRITE));
    PASS_ON(owb_check_apart(call, &given.keys, &given.values));
    if (given.keys.count < 2)
        return CL_SUCCESS;
    return sort(call, type, order, given);
}

cl_int owb_sort(struct owb *owb, cl_command_queue queue, enum owb_type type,
                enum owb_order order, size_t count, cl_mem keys,
                size_t keys_offset, cl_uint wait_count,
                const cl_event *wait_list, cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    struct side given = {
        .keys = owb_array("keys", keys, keys_offset, count, owb_size_of(type))};
    return owb_end(&call, check_and_sort(&call, type, order, given));
}

cl_int owb_sort_pairs(struct owb *owb, cl_command_queue queue,
                      enum owb_type key_type, enum owb_type value_type,
                      enum owb_order order, size_t count, cl_mem keys,
                      size_t keys_offset, cl_mem values, size_t values_offset,
                      cl_uint wait_count, const cl_event *wait_list,
                      cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    struct side given = {
        owb_array("keys", keys, keys_offset, count, owb_size_of(key_type)),
        owb_array("values", values, values_offset, count,
                  owb_size_of(value_type))};
    cl_int status = owb_check_type(&call, value_type);
    if (status == CL_SUCCESS)
        status = check_and_sort(&call, key_type, order, given);
    return owb_end(&call, status);
}
