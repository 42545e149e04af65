/* The value to the left of ours: from the tile if our group loaded it, else
 * from global memory. To the left of the first value is 0. */
int left_of(int i, int me, global const int *in, local const int *tile)
{
    if (me > 0)
        return tile[me - 1];
    return i > 0 ? in[i - 1] : 0;
}

/* out[i] is the step from in[i - 1] to in[i]. This one is right. */
kernel void steps(global const int *in, global int *out, int n, local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    tile[me] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        out[i] = tile[me] - left_of(i, me, in, tile);

    if (i == WATCH)
        printf("Work-item %d (local id %d) holds %d and stored %d\n", i, me,
               tile[me], out[i]);
}

/* Wrong on purpose: the store has no guard. */
kernel void steps_overrun(global const int *in, global int *out, int n,
                          local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    tile[me] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[me] - left_of(i, me, in, tile); /* BUG: overrun */
}

/* Wrong on purpose: nobody waits for the tile to be filled. */
kernel void steps_race(global const int *in, global int *out, int n,
                       local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    tile[me] = i < n ? in[i] : 0; /* BUG: race */
    if (i < n)
        out[i] = tile[me] - left_of(i, me, in, tile);
}

/* Wrong on purpose: spare work-items never reach the barrier. */
kernel void steps_barrier(global const int *in, global int *out, int n,
                          local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0);
    if (i < n) {
        tile[me] = in[i];
        barrier(CLK_LOCAL_MEM_FENCE); /* BUG: barrier */
        out[i] = tile[me] - left_of(i, me, in, tile);
    }
}
