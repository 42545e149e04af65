/* Exercise 20: three bugs that may never give a wrong answer on your device. */
kernel void heights(global const int *in, global int *out, int n,
                    local int *tile)
{
    local int lowest;
    int i = get_global_id(0);
    int me = get_local_id(0);
    int size = get_local_size(0);

    /* A read past the end is a bug even if the value is thrown away. */
    tile[me] = i < n ? in[i] : INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE); /* the tile is full */

    if (me == size - 1) {
        lowest = INT_MAX;
        for (int t = 0; t < size; t++)
            lowest = min(lowest, tile[t]);
    }
    barrier(CLK_LOCAL_MEM_FENCE); /* `lowest` is known, and it is local */

    if (i < n)
        out[i] = tile[me] - lowest;
}
