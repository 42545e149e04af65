/* One pass of a radix sort: put the keys in the order of one byte, the digit,
 * and keep the order of keys whose digits are equal.
 *
 * Each group has one span of the keys. count_digits fills a table with a row
 * for each digit and a column for each span. The host has it scanned, row after
 * row, which turns each count into the place where those keys go. scatter moves
 * them there. */
#include "../scan/scan.cl"

#define DIGITS 256

uint digit_of(uint key, uint shift)
{
    return key >> shift & (DIGITS - 1);
}

/* This group's entry in the table. */
size_t entry(uint digit)
{
    return digit * get_num_groups(0) + get_group_id(0);
}

#ifdef GROUP
/* The GPU's shape. A span is a multiple of 4. */

kernel void count_digits(global const uint *in, ulong count, uint span,
                         uint shift, global uint *table)
{
    local uint bins[DIGITS];
    uint me = get_local_id(0), length = span_length(count, span);
    in += span_first(span);
    for (uint digit = me; digit < DIGITS; digit += GROUP)
        bins[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = me; i < length / 4; i += GROUP) {
        uint4 keys = ((global const uint4 *)in)[i];
        atomic_inc(&bins[digit_of(keys.x, shift)]);
        atomic_inc(&bins[digit_of(keys.y, shift)]);
        atomic_inc(&bins[digit_of(keys.z, shift)]);
        atomic_inc(&bins[digit_of(keys.w, shift)]);
    }
    for (uint i = length / 4 * 4 + me; i < length; i += GROUP)
        atomic_inc(&bins[digit_of(in[i], shift)]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = me; digit < DIGITS; digit += GROUP)
        table[entry(digit)] = bins[digit];
}

/* A work-item takes KEYS neighbouring keys of the tile, and scans ROWS
 * neighbouring counters. Both are an odd number of 4-byte words, which puts
 * neighbouring work-items in different banks. Only 16 of the rows are used. */
#define KEYS 19
#define ROWS 18
#define TILE (KEYS * GROUP)

/* Sort the tile by the four bits at `shift`. This is the whole pass in small:
 * count, scan and scatter, with a column of counters for each work-item. */
void sort_tile(local uint tile[TILE], local ushort counters[ROWS * GROUP],
               local uint sums[GROUP], uint shift)
{
    uint me = get_local_id(0), keys[KEYS];
    local ushort *column = counters + me;
    for (uint row = 0; row < ROWS; row++)
        column[row * GROUP] = 0;
#pragma unroll
    for (uint k = 0; k < KEYS; k++)
        keys[k] = tile[me * KEYS + k];
#pragma unroll
    for (uint k = 0; k < KEYS; k++)
        column[(keys[k] >> shift & 15) * GROUP]++;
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

#pragma unroll
    for (uint k = 0; k < KEYS; k++)
        tile[column[(keys[k] >> shift & 15) * GROUP]++] = keys[k];
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Write the first `filled` keys of a sorted tile. Those with one digit form a
 * run, which goes to next[digit] onwards: neighbours write to neighbours. */
void write_tile(local const uint tile[TILE], uint filled, uint shift,
                local uint next[DIGITS], global uint *out)
{
    /* The first key of each run subtracts its own index. Then every key of the
     * run finds its place by adding its own. */
    uint me = get_local_id(0);
#pragma unroll
    for (uint k = 0; k < KEYS; k++) {
        uint i = k * GROUP + me, digit = digit_of(tile[i], shift);
        if (i == 0 || digit_of(tile[i - 1], shift) != digit)
            next[digit] -= i;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = me; i < filled; i += GROUP)
        out[next[digit_of(tile[i], shift)] + i] = tile[i];
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* After write_tile, move next[digit] to the place just past that run. */
void pass_runs(local const uint tile[TILE], uint shift, local uint next[DIGITS])
{
    for (uint i = get_local_id(0); i < TILE; i += GROUP) {
        uint digit = digit_of(tile[i], shift);
        if (i == TILE - 1 || digit_of(tile[i + 1], shift) != digit)
            next[digit] += i + 1;
    }
}

/* Sort a tile in local memory first, so that its keys leave in runs. A span is
 * one tile for a group of 256, and several for a smaller group. */
kernel void scatter(global const uint *in, ulong count, uint span, uint shift,
                    global const uint *table, global uint *out)
{
    local uint tile[TILE], sums[GROUP], next[DIGITS];
    local ushort counters[ROWS * GROUP];
    uint me = get_local_id(0), length = span_length(count, span);
    in += span_first(span);
    for (uint digit = me; digit < DIGITS; digit += GROUP)
        next[digit] = table[entry(digit)];

    for (uint first = 0; first < length; first += TILE) {
        /* Pad a short tile with the largest key, which stays at the end. */
        uint filled = min(length - first, (uint)TILE);
#pragma unroll
        for (uint k = 0; k < KEYS; k++) {
            uint i = k * GROUP + me;
            tile[i] = i < filled ? in[first + i] : UINT_MAX;
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        sort_tile(tile, counters, sums, shift);
        sort_tile(tile, counters, sums, shift + 4);
        write_tile(tile, filled, shift, next, out);
        if (first + TILE >= length)
            break;
        pass_runs(tile, shift, next);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
#else
/* The CPU's shape. One work-item takes its keys in order, and the cache gathers
 * the writes for each digit into whole lines. */

kernel void count_digits(global const uint *in, ulong count, uint span,
                         uint shift, global uint *table)
{
    uint length = span_length(count, span), bins[DIGITS] = {0};
    in += span_first(span);
    for (uint i = 0; i < length; i++)
        bins[digit_of(in[i], shift)]++;
    for (uint digit = 0; digit < DIGITS; digit++)
        table[entry(digit)] = bins[digit];
}

kernel void scatter(global const uint *in, ulong count, uint span, uint shift,
                    global const uint *table, global uint *out)
{
    uint length = span_length(count, span), next[DIGITS];
    in += span_first(span);
    for (uint digit = 0; digit < DIGITS; digit++)
        next[digit] = table[entry(digit)];
    for (uint i = 0; i < length; i++) {
        uint key = in[i];
        out[next[digit_of(key, shift)]++] = key;
    }
}
#endif
