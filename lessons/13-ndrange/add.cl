/* Each work-item adds one pair. The last group may reach past the end of the
 * arrays, and its spare work-items must do nothing. */
kernel void add(global const float *a, global const float *b, global float *sum,
                uint n)
{
    size_t i = get_global_id(0);
    if (i < n)
        sum[i] = a[i] + b[i];
}

/* Each work-item, spare or not, writes down its three ids. */
kernel void report_ids(global uint *ids)
{
    global uint *mine = ids + 3 * get_global_id(0);
    mine[0] = get_global_id(0);
    mine[1] = get_group_id(0);
    mine[2] = get_local_id(0);
}
