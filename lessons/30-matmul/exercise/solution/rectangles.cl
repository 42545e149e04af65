/* Exercise 30: multiply matrices that are not square. */

/* Outside the matrix there are zeros, which add nothing to a sum. */
float element(global const float *matrix, uint rows, uint columns, uint row,
              uint column)
{
    bool inside = row < rows && column < columns;
    return inside ? matrix[row * columns + column] : 0.0f;
}

kernel void multiply(uint m, uint n, uint k, global const float *a,
                     global const float *b, global float *c)
{
    local float a_slice[SIDE][SIDE], b_slice[SIDE][SIDE];
    uint x = get_local_id(0), y = get_local_id(1);
    uint column = get_global_id(0), row = get_global_id(1);

    /* A work-item outside C stays: it loads values that the others need. */
    float sum = 0.0f;
    for (uint start = 0; start < k; start += SIDE) {
        a_slice[y][x] = element(a, m, k, row, start + x);
        b_slice[y][x] = element(b, k, n, start + y, column);
        barrier(CLK_LOCAL_MEM_FENCE); /* the slices are full */
        for (uint i = 0; i < SIDE; i++)
            sum += a_slice[y][i] * b_slice[i][x];
        barrier(CLK_LOCAL_MEM_FENCE); /* everyone has finished with them */
    }
    if (row < m && column < n)
        c[row * n + column] = sum;
}
