/* The sum of an array of floats. Each kernel leaves one sum for each of its
 * groups; a second launch, of one group, adds those up. */

#ifdef GROUP
/* The GPU's shape. GROUP is a power of two. */
kernel void reduce(global const float *in, ulong count, global float *sums)
{
    /* Neighbours read neighbouring vectors. Four loads are under way before
     * the first is needed, which hides the wait for memory. */
    global const float4 *vectors = (global const float4 *)in;
    size_t vector_count = count / 4, stride = get_global_size(0);
    size_t i = get_global_id(0);
    float4 part = 0;
    for (; i + 3 * stride < vector_count; i += 4 * stride)
        part += (vectors[i] + vectors[i + stride]) +
                (vectors[i + 2 * stride] + vectors[i + 3 * stride]);
    for (; i < vector_count; i += stride)
        part += vectors[i];

    float sum = (part.x + part.y) + (part.z + part.w);
    for (i = 4 * vector_count + get_global_id(0); i < count; i += stride)
        sum += in[i];

    local float tree[GROUP];
    uint me = get_local_id(0);
    tree[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint width = GROUP / 2; width > 0; width /= 2) {
        if (me < width)
            tree[me] += tree[me + width];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        sums[get_group_id(0)] = tree[0];
}
#else
/* The CPU's shape. A group is one work-item, which streams through a stretch of
 * its own. */
kernel void reduce(global const float *in, ulong count, global float *sums)
{
    /* Four streams at once keep more of the core's prefetchers busy. */
    global const float16 *vectors = (global const float16 *)in;
    size_t me = get_global_id(0), length = count / (64 * get_global_size(0));
    vectors += me * 4 * length;
    float16 a = 0, b = 0, c = 0, d = 0;
    for (size_t i = 0; i < length; i++) {
        a += vectors[i];
        b += vectors[i + length];
        c += vectors[i + 2 * length];
        d += vectors[i + 3 * length];
    }
    float16 all = (a + b) + (c + d);
    float4 part = (all.lo.lo + all.lo.hi) + (all.hi.lo + all.hi.hi);

    /* Fewer than 64 values for each work-item are left over. */
    float rest = 0;
    size_t first = 64 * (get_global_size(0) * length + me);
    for (size_t i = first; i < first + 64 && i < count; i++)
        rest += in[i];
    sums[me] = (part.x + part.y) + (part.z + part.w) + rest;
}
#endif
