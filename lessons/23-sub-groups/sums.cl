/* Before OpenCL C 3.0, sub-groups are an extension. */
#if __OPENCL_C_VERSION__ < 300
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* A work-item past the end must still take part, so it brings a zero. */
int value_or_zero(global const int *in, uint n)
{
    size_t i = get_global_linear_id();
    return i < n ? in[i] : 0;
}

/* Add up each work-group's values: within each sub-group, and then across
 * them. `partial` has room for one int for each sub-group. */
kernel void by_sub_groups(global const int *in, uint n, global int *sums,
                          local int *partial)
{
    int sum = sub_group_reduce_add(value_or_zero(in, n));
    if (get_sub_group_local_id() == 0)
        partial[get_sub_group_id()] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (get_local_linear_id() == 0) {
        int total = 0;
        for (uint k = 0; k < get_num_sub_groups(); k++)
            total += partial[k];
        sums[get_group_id(1)] = total;
    }
}

#if __OPENCL_C_VERSION__ < 300 ||                                              \
    defined(__opencl_c_work_group_collective_functions)
/* The same sums, with the whole job left to the driver. */
kernel void by_work_group(global const int *in, uint n, global int *sums)
{
    int total = work_group_reduce_add(value_or_zero(in, n));
    if (get_local_linear_id() == 0)
        sums[get_group_id(1)] = total;
}
#endif
