/* Three ways to scan, and a use for the result. Every kernel has a work-item
 * for each value, and `in`, `count` and `out` as its first parameters. */
#define LARGEST_GROUP 256

/* Add to each sum the one that lies `reach` places before it. A reach of 0
 * stands for the first step, which moves every value one place along. */
kernel void add_earlier(global const uint *in, uint count, global uint *out,
                        uint reach)
{
    size_t i = get_global_id(0);
    if (i >= count)
        return;
    if (reach == 0)
        out[i] = i > 0 ? in[i - 1] : 0;
    else
        out[i] = in[i] + (i >= reach ? in[i - reach] : 0);
}

/* The same doubling within a group. Return the sum of the values of the
 * work-items before this one. The whole group must call this together. */
uint sum_before(uint value, local uint *sums)
{
    uint me = get_local_id(0), sum = value;
    for (uint reach = 1; reach < get_local_size(0); reach *= 2) {
        sums[me] = sum;
        barrier(CLK_LOCAL_MEM_FENCE); /* all have written */
        if (me >= reach)
            sum += sums[me - reach];
        barrier(CLK_LOCAL_MEM_FENCE); /* all have read */
    }
    return sum - value;
}

/* Scan each group's values as if there were no others, and note their total. */
kernel void scan_groups(global const uint *in, uint count, global uint *out,
                        global uint *totals)
{
    local uint sums[LARGEST_GROUP];
    size_t i = get_global_id(0);
    uint value = i < count ? in[i] : 0;
    uint before = sum_before(value, sums);
    if (i < count)
        out[i] = before;
    if (get_local_id(0) == get_local_size(0) - 1)
        totals[get_group_id(0)] = before + value;
}

/* `in` holds each group's start: the sum of all the groups before it. */
kernel void add_starts(global const uint *in, uint count, global uint *out)
{
    size_t i = get_global_id(0);
    if (i < count)
        out[i] += in[get_group_id(0)];
}

/* Only the total of each group. */
kernel void sum_groups(global const uint *in, uint count, global uint *out)
{
    local uint total;
    size_t i = get_global_id(0);
    if (get_local_id(0) == 0)
        total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&total, i < count ? in[i] : 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = total;
}

/* With its start known, a group writes the final answer at once. */
kernel void scan_from(global const uint *in, uint count, global uint *out,
                      global const uint *starts)
{
    local uint sums[LARGEST_GROUP];
    size_t i = get_global_id(0);
    uint before = sum_before(i < count ? in[i] : 0, sums);
    if (i < count)
        out[i] = starts[get_group_id(0)] + before;
}

/* A 1 for each value that we want to keep, and a 0 for each other. */
kernel void mark(global const uint *in, uint count, global uint *out)
{
    size_t i = get_global_id(0);
    if (i < count)
        out[i] = in[i] % 2;
}

/* `places` is the scan of the marks: how many are kept before each value. */
kernel void keep(global const uint *in, uint count, global uint *out,
                 global const uint *places)
{
    size_t i = get_global_id(0);
    if (i < count && in[i] % 2)
        out[places[i]] = in[i];
}
