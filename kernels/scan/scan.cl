/* The prefix sum of an array of T. Each group has one span of the array. With
 * OPERATION defined, the caller's operation takes the place of addition.
 *
 * sum_spans leaves the sum of each span, the host has those sums scanned, and
 * scan_spans then knows where each span starts. No group ever waits for
 * another, except in the part of this file that is for NVIDIA alone. */

#ifndef T
#define T uint
#endif
#ifdef OPERATION
T operation(T a, T b);
T identity(void);
#define plus(a, b) operation(a, b)
#define ZERO identity()
#endif
#include "group.cl"

typedef JOIN(T, 2) T2;
typedef JOIN(T, 4) T4;
typedef JOIN(T, 8) T8;

INLINE T sum_four(T4 four)
{
    return plus(plus(plus(four.x, four.y), four.z), four.w);
}

/* The running sums of four values, from `before` on. */
INLINE T4 scan_four(T before, T4 four, bool inclusive)
{
#ifdef OPERATION
    T x = plus(before, four.x), y = plus(x, four.y), z = plus(y, four.z);
    return inclusive ? (T4)(x, y, z, plus(z, four.w)) : (T4)(before, x, y, z);
#else /* whole vectors at a time, which makes an H100's scan 4% faster */
    T4 own = (T4)((T)0, four.x, four.x + four.y, four.x + four.y + four.z);
    return before + (inclusive ? own + four : own);
#endif
}

INLINE T4 plus_each(T start, T4 four)
{
    return (T4)(plus(start, four.x), plus(start, four.y), plus(start, four.z),
                plus(start, four.w));
}

#ifdef GROUP
/* The GPU's shape. A span is a multiple of 4. */

/* An offset can leave an array where no vector may start. */
bool is_aligned(global const T *array)
{
    return (uintptr_t)array % sizeof(T4) == 0;
}

/* Four values from index `i`. Those past the end are ZERO. */
INLINE T4 load_singly(global const T *in, int i, int length)
{
    return (T4)(i < length ? in[i] : ZERO, i + 1 < length ? in[i + 1] : ZERO,
                i + 2 < length ? in[i + 2] : ZERO,
                i + 3 < length ? in[i + 3] : ZERO);
}

/* The same, in one access if possible. */
INLINE T4 load_four(global const T *in, int i, int length)
{
    if (i + 4 <= length && is_aligned(in))
        return *(global const T4 *)(in + i);
    return load_singly(in, i, length);
}

INLINE void store_four(T4 four, global T *out, int i, int length)
{
    if (i + 4 <= length && is_aligned(out)) {
        *(global T4 *)(out + i) = four;
        return;
    }
    if (i < length)
        out[i] = four.x;
    if (i + 1 < length)
        out[i + 1] = four.y;
    if (i + 2 < length)
        out[i + 2] = four.z;
    if (i + 3 < length)
        out[i + 3] = four.w;
}

#ifndef NVIDIA
#ifndef SPAN
#define SPAN 2048
#endif

/* Node k of the tree is the sum of nodes 2k and 2k + 1, so the values keep
 * their order. Each leaf is the sum of four, and the span is SPAN. */
kernel void sum_spans(global const T *in, ulong count, uint span,
                      ulong in_offset, global T *sums, ulong sums_offset)
{
    local T tree[SPAN / 2] __attribute__((aligned(sizeof(T2))));
    uint me = get_local_id(0), length = span_length(count, span);
    in += in_offset + span_first(span);

    /* With no guards between them, all the loads are under way at once. */
    local T *leaves = tree + SPAN / 4;
    if (length == SPAN && is_aligned(in)) {
#pragma unroll 8
        for (uint row = 0; row < SPAN / 4; row += GROUP)
            leaves[row + me] = sum_four(((global const T4 *)in)[row + me]);
    } else {
        for (uint i = me; i < SPAN / 4; i += GROUP)
            leaves[i] = sum_four(load_four(in, 4 * i, length));
    }
    /* The global fence lets the sum be written over the input. */
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint width = SPAN / 8; width > 0; width /= 2) {
        for (uint k = width + me; k < 2 * width; k += GROUP) {
            T2 pair = vload2(k, tree);
            tree[k] = plus(pair.x, pair.y);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        sums[sums_offset + get_group_id(0)] = tree[1];
}

/* Each work-item scans four values by itself, so the group scans only a quarter
 * as many. */
kernel void scan_spans(global const T *in, ulong count, uint span,
                       ulong in_offset, global const T *starts, uint inclusive,
                       global T *out, ulong out_offset)
{
    local T sums[GROUP];
    uint length = span_length(count, span);
    in += in_offset + span_first(span);
    out += out_offset + span_first(span);

    T start = span_start(starts), total;
    for (uint tile = 0; tile < length; tile += 4 * GROUP) {
        uint i = tile + 4 * get_local_id(0);
        T4 four = load_four(in, i, length);
        T before = scan_group(sum_four(four), sums, &total);
        four = plus_each(start, scan_four(before, four, inclusive));
        store_four(four, out, i, length);
        start = plus(start, total);
    }
}
#else
/* The span stays in registers while the group learns where it starts. Each warp
 * has a stretch of it: FOURS rows of 32 vectors. */
#define FOURS (80 / sizeof(T)) /* scan.c knows this as 320 bytes */

kernel void scan_once(global const T *in, ulong count, uint span,
                      ulong in_offset, volatile global ulong *board, uint round,
                      uint inclusive, global T *out, ulong out_offset)
{
    local T sums[WARPS];
    uint length = span_length(count, span), first = WARP * FOURS * 32 + LANE;
    in += in_offset + span_first(span);
    out += out_offset + span_first(span);

    /* With no guards between them, all the loads are under way at once. */
    T4 fours[FOURS];
    if (length == span && is_aligned(in)) {
#pragma unroll
        for (uint row = 0; row < FOURS; row++)
            fours[row] = ((global const T4 *)in + first)[32 * row];
    } else {
#pragma unroll
        for (uint row = 0; row < FOURS; row++)
            fours[row] = load_singly(in + 4 * first, 128 * row,
                                     (int)(length - 4 * first));
    }

    T warp_total = ZERO, total;
#pragma unroll
    for (uint row = 0; row < FOURS; row++) {
        T before = plus(warp_total, scan_warp(sum_four(fours[row]), &total));
        fours[row] = scan_four(before, fours[row], inclusive);
        warp_total = plus(warp_total, total);
    }
    T warp_start = scan_warps(warp_total, sums, &total);
    T start = plus(sum_before_span(total, board, round, sums), warp_start);
#pragma unroll
    for (uint row = 0; row < FOURS; row++)
        store_four(plus_each(start, fours[row]), out + 4 * first, 128 * row,
                   (int)(length - 4 * first));
}
#endif
#else
/* The CPU's shape. One work-item runs through a long span, eight at a time. */

/* Clang warns when a built-in function is given a vector wider than the CPU's
 * registers. That is harmless, as the driver's built-ins suit this CPU. */
#ifdef __has_warning
#if __has_warning("-Wpsabi")
#pragma clang diagnostic ignored "-Wpsabi"
#endif
#endif

/* Eight values at any address. vload8 would do, but PoCL's reads them in pieces
 * if a shuffle follows. */
typedef struct __attribute__((packed)) {
    T8 all;
} unaligned;

/* The inclusive sums of eight values: by doubling, in one register. */
INLINE T8 scan_eight(T8 x)
{
    x += (T8)((T)0, x.s0, x.s12, x.s3456);
    x += (T8)((T)0, (T)0, x.s01, x.s2345);
    return x + (T8)((T4)0, x.lo);
}

kernel void sum_spans(global const T *in, ulong count, uint span,
                      ulong in_offset, global T *sums, ulong sums_offset)
{
    uint length = span_length(count, span);
    in += in_offset + span_first(span);
#ifdef OPERATION /* it takes no vectors, and the order matters */
    T sum = ZERO;
    for (uint i = 0; i < length / 8; i++) {
        T8 x = vload8(i, in);
        sum = plus(sum, plus(sum_four(x.lo), sum_four(x.hi)));
    }
#else
    T8 part = 0;
    for (uint i = 0; i < length / 8; i++)
        part += vload8(i, in);
    T sum = sum_four(part.lo + part.hi);
#endif
    for (uint i = length / 8 * 8; i < length; i++)
        sum = plus(sum, in[i]);
    sums[sums_offset + get_group_id(0)] = sum;
}

kernel void scan_spans(global const T *in, ulong count, uint span,
                       ulong in_offset, global const T *starts, uint inclusive,
                       global T *out, ulong out_offset)
{
    uint length = span_length(count, span);
    in += in_offset + span_first(span);
    out += out_offset + span_first(span);

    /* `start` is kept apart, or a large float would swallow the small ones. */
    T start = span_start(starts), sum = ZERO;
    for (uint i = 0; i < length / 8; i++) {
        T8 x = ((global const unaligned *)in)[i].all;
#ifdef OPERATION
        T low = sum_four(x.lo);
        T4 first = scan_four(sum, x.lo, inclusive);
        T4 second = scan_four(plus(sum, low), x.hi, inclusive);
        vstore8((T8)(plus_each(start, first), plus_each(start, second)), i,
                out);
        sum = plus(sum, plus(low, sum_four(x.hi)));
#else
        x = scan_eight(x);
        T8 own = inclusive ? x : (T8)((T)0, x.s0, x.s12, x.s3456);
        vstore8(start + (sum + own), i, out);
        sum += x.s7;
#endif
    }
    for (uint i = length / 8 * 8; i < length; i++) {
        T next = plus(sum, in[i]); /* read first: `out` may be `in` */
        out[i] = plus(start, inclusive ? next : sum);
        sum = next;
    }
}
#endif
