/* Exercise 23: one atomic for a whole sub-group. */
#if __OPENCL_C_VERSION__ < 300
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* Claim `wanted` places in the output, and return the first of them. Leave
 * this as it is: counters[1] tells the checker how often it was called. */
uint reserve(global uint *counters, uint wanted)
{
    atomic_inc(&counters[1]);
    return atomic_add(&counters[0], wanted);
}

kernel void keep_positive(global const int *in, uint n, global int *out,
                          global uint *counters)
{
    size_t i = get_global_linear_id();
    int value = i < n ? in[i] : 0;
    uint keep = value > 0;

    /* Every work-item makes all three calls, whether it keeps a value or not.
     */
    uint before = sub_group_scan_exclusive_add(keep);
    uint wanted = sub_group_reduce_add(keep);
    uint first = 0;
    if (get_sub_group_local_id() == 0)
        first = reserve(counters, wanted);
    first = sub_group_broadcast(first, 0);

    if (keep)
        out[first + before] = value;
}
