/* One pass of a radix sort: put the keys in the order of one byte, the digit,
 * and keep the order of keys whose digits are equal.
 *
 * Each group has one span of the keys. count_digits fills a table with a row
 * for each digit and a column for each span. The host has it scanned, row after
 * row, which turns each count into the place where those keys go. scatter moves
 * them there.
 *
 * KEY is uint or ulong, whatever the bits stand for. So is VALUE, if there are
 * values, and WIDER is the wider of the two. On a GPU, each work-item takes
 * KEYS keys at a time. */
#include "../scan/scan.cl"

#ifndef KEY
#define KEY uint
#define KEYS 19
#endif
#define DIGITS 256

/* A number that rises as the key does. A float is a sign and a magnitude, so
 * count up or down from the middle. Both zeros land there, and NaNs go last. */
INLINE KEY rising(KEY key)
{
#ifdef FLOATING
    KEY sign = (KEY)1 << (8 * sizeof(KEY) - 1), magnitude = key & ~sign;
    KEY infinity = sizeof(KEY) == 4 ? 0x7F800000 : (KEY)0x7FF0000000000000;
    if (magnitude > infinity)
        return ~(KEY)0;
    return key & sign ? sign - magnitude : sign + magnitude;
#else
    return key;
#endif
}

/* The byte at `shift`, with the bits of `flip` inverted. */
INLINE uint digit_of(KEY key, uint shift, uint flip)
{
    return ((uint)(rising(key) >> shift) ^ flip) & (DIGITS - 1);
}

/* A key travels with its value, if it has one. */
#ifdef VALUE
#define PAIRS
/* Both parts have the wider type. Mesa's rusticl miscompiles the padding that
 * would otherwise lie between them. */
typedef struct __attribute__((aligned(2 * sizeof(WIDER)))) {
    WIDER key, value;
} item;
#define load_item(keys, values, i) ((item){(keys)[i], (values)[i]})
#define store_item(it, keys, values, i)                                        \
    ((keys)[i] = (it).key, (values)[i] = (it).value)
#else
#define VALUE uint
typedef struct {
    KEY key;
} item;
#define load_item(keys, values, i) ((item){(keys)[i]})
#define store_item(it, keys, values, i) ((keys)[i] = (it).key)
#endif

/* This group's entry in the table. */
size_t entry(uint digit)
{
    return digit * get_num_groups(0) + get_group_id(0);
}

#ifdef GROUP
#include "rank.cl"
#endif

#if defined NVIDIA
#include "sweep.cl"
#elif defined GROUP
/* The GPU's shape. */

kernel void count_digits(global const KEY *in, ulong count, uint span,
                         ulong in_offset, uint shift, uint flip,
                         global uint *table)
{
    local uint bins[DIGITS];
    uint me = get_local_id(0), length = span_length(count, span);
    in += in_offset + span_first(span);
    for (uint digit = me; digit < DIGITS; digit += GROUP)
        bins[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    /* All of a work-item's loads are under way before the first is needed. */
    for (uint first = me; first < length; first += KEYS * GROUP) {
        KEY keys[KEYS];
#pragma unroll
        for (uint k = 0; k < KEYS; k++)
            keys[k] = in[min(first + k * GROUP, length - 1)];
#pragma unroll
        for (uint k = 0; k < KEYS; k++)
            if (first + k * GROUP < length)
                atomic_inc(&bins[digit_of(keys[k], shift, flip)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = me; digit < DIGITS; digit += GROUP)
        table[entry(digit)] = bins[digit];
}

/* A work-item takes KEYS neighbouring keys of the tile, and scans ROWS
 * neighbouring counters. Both are an odd number of words, which puts
 * neighbouring work-items in different banks. */
#define ROWS 18
#define TILE (KEYS * GROUP)

/* The row of counters for the four bits at `shift`. Padding has one of its own,
 * and so stays at the end. */
INLINE uint row_of(item it, bool is_padding, uint shift, uint flip)
{
    uint row = digit_of(it.key, shift, flip) % 16;
    return is_padding ? 16 : row;
}

/* Sort the tile by the four bits at `shift`. This is the whole pass in small:
 * count, scan and scatter, with a column of counters for each work-item. */
void sort_tile(local item tile[TILE], uint filled, uint shift, uint flip,
               local ushort counters[ROWS * GROUP], local uint sums[GROUP])
{
    uint me = get_local_id(0), rows[KEYS];
    item items[KEYS];
    local ushort *column = counters + me;
    for (uint row = 0; row < ROWS; row++)
        column[row * GROUP] = 0;
#pragma unroll
    for (uint k = 0; k < KEYS; k++) {
        items[k] = tile[me * KEYS + k];
        rows[k] = row_of(items[k], me * KEYS + k >= filled, shift, flip);
    }
#pragma unroll
    for (uint k = 0; k < KEYS; k++)
        column[rows[k] * GROUP]++;
    barrier(CLK_LOCAL_MEM_FENCE);

    local ushort *mine = counters + me * ROWS;
    uint sum = 0, total;
    for (uint i = 0; i < ROWS; i++)
        sum += mine[i];
    uint place = scan_group(sum, sums, &total);
    for (uint i = 0; i < ROWS; i++) {
        uint counted = mine[i];
        mine[i] = place;
        place += counted;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#ifndef POCL_DEVICE_ADDRESS_BITS /* PoCL 7.1 miscompiles this if unrolled */
#pragma unroll
#endif
    for (uint k = 0; k < KEYS; k++)
        tile[column[rows[k] * GROUP]++] = items[k];
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Write a sorted tile. The keys with one digit form a run, which goes to
 * next[digit] onwards: neighbours write to neighbours. */
void write_tile(local const item tile[TILE], uint filled, uint shift, uint flip,
                local uint next[DIGITS], global KEY *out,
                global VALUE *values_out)
{
    /* The first key of each run subtracts its own index. Then every key of the
     * run finds its place by adding its own. */
    uint me = get_local_id(0);
#pragma unroll
    for (uint k = 0; k < KEYS; k++) {
        uint i = k * GROUP + me, digit = digit_of(tile[i].key, shift, flip);
        if (i < filled &&
            (i == 0 || digit_of(tile[i - 1].key, shift, flip) != digit))
            next[digit] -= i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = me; i < filled; i += GROUP) {
        item it = tile[i];
        uint place = next[digit_of(it.key, shift, flip)] + i;
        store_item(it, out, values_out, place);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* After write_tile, move next[digit] to the place just past that run. */
void pass_runs(local const item tile[TILE], uint shift, uint flip,
               local uint next[DIGITS])
{
    for (uint i = get_local_id(0); i < TILE; i += GROUP) {
        uint digit = digit_of(tile[i].key, shift, flip);
        if (i == TILE - 1 || digit_of(tile[i + 1].key, shift, flip) != digit)
            next[digit] += i + 1;
    }
}

/* Sort a tile in local memory first, so that its keys leave in runs. A span is
 * one tile of plain keys for a group of 256, and otherwise several. */
kernel void scatter(global const KEY *in, ulong count, uint span,
                    ulong in_offset, uint shift, uint flip,
                    global const uint *table, global KEY *out, ulong out_offset,
                    global const VALUE *values, ulong values_offset,
                    global VALUE *values_out, ulong values_out_offset)
{
    local item tile[TILE];
    local uint sums[GROUP], next[DIGITS];
    local ushort counters[ROWS * GROUP];
    uint me = get_local_id(0), length = span_length(count, span);
    in += in_offset + span_first(span);
    values += values_offset + span_first(span);
    for (uint digit = me; digit < DIGITS; digit += GROUP)
        next[digit] = table[entry(digit)];

    for (uint first = 0; first < length; first += TILE) {
        /* A short tile is padded with copies of its last item. */
        uint filled = min(length - first, (uint)TILE);
#pragma unroll
        for (uint k = 0; k < KEYS; k++) {
            uint i = k * GROUP + me, from = first + min(i, filled - 1);
            tile[i] = load_item(in, values, from);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        sort_tile(tile, filled, shift, flip, counters, sums);
        sort_tile(tile, filled, shift + 4, flip >> 4, counters, sums);
        write_tile(tile, filled, shift, flip, next, out + out_offset,
                   values_out + values_out_offset);
        /* A tile this long is the whole span. Saying so saves registers. */
        if (TILE >= 4096 || first + TILE >= length)
            break;
        pass_runs(tile, shift, flip, next);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
#else
#include "cpu.cl"

#include "buckets.cl"
#endif
