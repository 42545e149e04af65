/* `in` has `rows` rows of `columns` floats. `out` gets them the other way
 * round. Work-items that differ by 1 in dimension 0 are neighbours. */

/* Neighbours read side by side, and write a whole row apart. */
kernel void read_in_order(global const float *in, global float *out, uint rows,
                          uint columns)
{
    size_t x = get_global_id(0), y = get_global_id(1);
    if (y < rows && x < columns)
        out[x * rows + y] = in[y * columns + x];
}

/* Neighbours write side by side, and read a whole row apart. */
kernel void write_in_order(global const float *in, global float *out, uint rows,
                           uint columns)
{
    size_t y = get_global_id(0), x = get_global_id(1);
    if (y < rows && x < columns)
        out[x * rows + y] = in[y * columns + x];
}

/* A group moves a square tile, as wide as itself, through local memory. There
 * one row starts `pitch` floats after the last. */
kernel void through_tile(global const float *in, global float *out, uint rows,
                         uint columns, uint pitch)
{
    local float tile[32 * 33];
    uint side = get_local_size(0), me = get_local_id(0);
    size_t left = get_group_id(0) * side, top = get_group_id(1) * side;

    for (uint i = get_local_id(1); i < side; i += get_local_size(1))
        if (top + i < rows && left + me < columns)
            tile[i * pitch + me] = in[(top + i) * columns + left + me];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(1); i < side; i += get_local_size(1))
        if (left + i < columns && top + me < rows)
            out[(left + i) * rows + top + me] = tile[me * pitch + i];
}
