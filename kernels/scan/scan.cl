/* The exclusive prefix sum. Each group has one span of the array. sum_spans
 * leaves the sum of each span, the host has those sums scanned, and scan_spans
 * then knows where each span starts. No group ever waits for another. */

/* The index of this group's first item. */
size_t span_first(uint span)
{
    return get_group_id(0) * span;
}

/* How many items this group has. The last span may be short. */
uint span_length(ulong count, uint span)
{
    return min(count - span_first(span), (ulong)span);
}

#ifdef GROUP
/* The GPU's shape. A span is a multiple of 4. */

/* Return the sum of the values of the work-items before this one, and set
 * `total` to the sum of all. The whole group must call this together. */
uint scan_group(uint value, local uint sums[GROUP], uint *total)
{
    uint me = get_local_id(0), sum = value;
    sums[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        if (me >= reach)
            sum += sums[me - reach];
        barrier(CLK_LOCAL_MEM_FENCE); /* all have read */
        sums[me] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); /* all have written */
    }
    *total = sums[GROUP - 1];
    barrier(CLK_LOCAL_MEM_FENCE); /* `sums` is free for the next call */
    return sum - value;
}

/* Four values from index `i` in one access. Those past the end are 0. */
uint4 load_four(global const uint *in, uint i, uint length)
{
    if (i + 4 <= length)
        return *(global const uint4 *)(in + i);
    return (uint4)(i < length ? in[i] : 0, i + 1 < length ? in[i + 1] : 0,
                   i + 2 < length ? in[i + 2] : 0, 0);
}

void store_four(uint4 four, global uint *out, uint i, uint length)
{
    if (i + 4 <= length) {
        *(global uint4 *)(out + i) = four;
        return;
    }
    if (i < length)
        out[i] = four.x;
    if (i + 1 < length)
        out[i + 1] = four.y;
    if (i + 2 < length)
        out[i + 2] = four.z;
}

kernel void sum_spans(global const uint *in, ulong count, uint span,
                      global uint *sums)
{
    local uint total;
    uint me = get_local_id(0), length = span_length(count, span);
    in += span_first(span);
    if (me == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint4 part = 0;
#pragma unroll 2
    for (uint i = me; i < length / 4; i += GROUP)
        part += ((global const uint4 *)in)[i];
    if (me == 0) /* up to three values are left over */
        part += load_four(in, length / 4 * 4, length);
    atomic_add(&total, part.x + part.y + part.z + part.w);

    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 0)
        sums[get_group_id(0)] = total;
}

/* Each work-item scans four values by itself, so the group scans only a quarter
 * as many. With one span there are no `starts`. */
kernel void scan_spans(global const uint *in, ulong count, uint span,
                       global const uint *starts, global uint *out)
{
    local uint sums[GROUP];
    uint length = span_length(count, span);
    in += span_first(span);
    out += span_first(span);

    uint start = get_num_groups(0) > 1 ? starts[get_group_id(0)] : 0;
    for (uint tile = 0; tile < length; tile += 4 * GROUP) {
        uint i = tile + 4 * get_local_id(0), total;
        uint4 four = load_four(in, i, length);
        uint4 own =
            (uint4)(0, four.x, four.x + four.y, four.x + four.y + four.z);
        uint before = scan_group(own.w + four.w, sums, &total);
        store_four(start + before + own, out, i, length);
        start += total;
    }
}
#else
/* The CPU's shape. One work-item runs the plain loop over a long span. */

kernel void sum_spans(global const uint *in, ulong count, uint span,
                      global uint *sums)
{
    uint length = span_length(count, span);
    in += span_first(span);
    uint8 part = 0;
    for (uint i = 0; i < length / 8; i++)
        part += vload8(i, in);
    uint4 four = part.lo + part.hi;
    uint sum = four.x + four.y + four.z + four.w;
    for (uint i = length / 8 * 8; i < length; i++)
        sum += in[i];
    sums[get_group_id(0)] = sum;
}

kernel void scan_spans(global const uint *in, ulong count, uint span,
                       global const uint *starts, global uint *out)
{
    uint length = span_length(count, span);
    in += span_first(span);
    out += span_first(span);
    uint sum = get_num_groups(0) > 1 ? starts[get_group_id(0)] : 0;
    for (uint i = 0; i < length; i++) {
        uint value = in[i]; /* read first: `out` may be `in` */
        out[i] = sum;
        sum += value;
    }
}
#endif
