/* Exercise 26: turn a picture a quarter turn clockwise, through a tile. */

/* Write one pixel, and tell the checker which work-item did it. */
void put(global uint *out, global uint *writers, uint place, uint pixel)
{
    out[place] = pixel;
    writers[place] = get_local_id(1) * get_local_size(0) + get_local_id(0);
}

kernel void turn(global const uint *in, global uint *out, uint rows,
                 uint columns, global uint *writers)
{
    local uint tile[16][17];
    uint side = get_local_size(0), x = get_local_id(0), y = get_local_id(1);
    uint left = get_group_id(0) * side, top = get_group_id(1) * side;
    if (top + y < rows && left + x < columns)
        tile[y][x] = in[(top + y) * columns + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Now x picks the input's row. Neighbours write from right to left, which
     * touches the same stretch of memory as writing from left to right. */
    uint row = top + x, column = left + y;
    if (row < rows && column < columns)
        put(out, writers, column * rows + (rows - 1 - row), tile[x][y]);
}
