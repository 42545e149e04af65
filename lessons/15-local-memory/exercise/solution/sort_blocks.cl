/* Exercise 15: sort each work-group's block, in place. */
kernel void sort_blocks(global int *data, int n, local int *tile)
{
    int i = get_global_id(0);
    int me = get_local_id(0);
    int start = i - me;
    int count = min((int)get_local_size(0), n - start);

    if (i < n)
        tile[me] = data[i];
    /* The global fence puts every read of `data` before the writes below. */
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (i >= n)
        return; /* safe now: there is no barrier left to miss */

    int place = 0;
    for (int t = 0; t < count; t++)
        if (tile[t] < tile[me] || (tile[t] == tile[me] && t < me))
            place++;
    data[start + place] = tile[me];
}
