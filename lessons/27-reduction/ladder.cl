/* Four ways to add up floats that hold whole numbers. The total is an int,
 * because OpenCL 1.2 has no atomic addition for floats. A group's size is a
 * power of two, and at most 256. */

/* Every work-item adds its value to the total. */
kernel void one_atomic_each(global const float *in, uint count,
                            global int *total)
{
    size_t i = get_global_id(0);
    if (i < count)
        atomic_add(total, (int)in[i]);
}

/* A group adds pairs of neighbours, then pairs of pairs, and so on. */
kernel void scattered_tree(global const float *in, uint count,
                           global int *total)
{
    local float tree[256];
    uint me = get_local_id(0), i = get_global_id(0);
    tree[me] = i < count ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint span = 2; span <= get_local_size(0); span *= 2) {
        if (me % span == 0)
            tree[me] += tree[me + span / 2];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        atomic_add(total, (int)tree[0]);
}

/* Add the `value` of every work-item in the group to the total, by folding the
 * upper half of the tree on to the lower half until one value is left. */
void fold(local float *tree, float value, global int *total)
{
    uint me = get_local_id(0);
    tree[me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
        if (me < width)
            tree[me] += tree[me + width];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        atomic_add(total, (int)tree[0]);
}

kernel void folded_tree(global const float *in, uint count, global int *total)
{
    local float tree[256];
    size_t i = get_global_id(0);
    fold(tree, i < count ? in[i] : 0, total);
}

/* The host starts fewer work-items, and each adds up many values first. */
kernel void many_each(global const float *in, uint count, global int *total)
{
    local float tree[256];
    float sum = 0;
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0))
        sum += in[i];
    fold(tree, sum, total);
}
