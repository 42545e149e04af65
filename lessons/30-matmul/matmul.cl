/* Four ways to compute C = A x B, for n x n matrices stored row after row.
 * The host defines SIDE and BLOCK. Every work-group is SIDE x SIDE. */
#define SQUARE_GROUP __attribute__((reqd_work_group_size(SIDE, SIDE, 1)))

/* One element of C: a row of A times a column of B. */
void one_element(uint n, global const float *a, global const float *b,
                 global float *c, uint row, uint column)
{
    if (row >= n || column >= n)
        return;
    float sum = 0.0f;
    for (uint k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

/* Neighbouring work-items take neighbouring rows. */
kernel SQUARE_GROUP void naive(uint n, global const float *a,
                               global const float *b, global float *c)
{
    one_element(n, a, b, c, get_global_id(0), get_global_id(1));
}

/* Neighbouring work-items take neighbouring columns. */
kernel SQUARE_GROUP void coalesced(uint n, global const float *a,
                                   global const float *b, global float *c)
{
    one_element(n, a, b, c, get_global_id(1), get_global_id(0));
}

/* Outside the matrix there are zeros, which add nothing to a sum. */
float element(global const float *matrix, uint n, uint row, uint column)
{
    return row < n && column < n ? matrix[row * n + column] : 0.0f;
}

/* The group shares a square slice of A and one of B at each step. */
kernel SQUARE_GROUP void tiled(uint n, global const float *a,
                               global const float *b, global float *c)
{
    local float a_slice[SIDE][SIDE], b_slice[SIDE][SIDE];
    uint x = get_local_id(0), y = get_local_id(1);
    uint column = get_global_id(0), row = get_global_id(1);

    float sum = 0.0f;
    for (uint start = 0; start < n; start += SIDE) {
        a_slice[y][x] = element(a, n, row, start + x);
        b_slice[y][x] = element(b, n, start + y, column);
        barrier(CLK_LOCAL_MEM_FENCE); /* the slices are full */
        for (uint k = 0; k < SIDE; k++)
            sum += a_slice[y][k] * b_slice[k][x];
        barrier(CLK_LOCAL_MEM_FENCE); /* everyone has finished with them */
    }
    if (row < n && column < n)
        c[row * n + column] = sum;
}

#define TILE (SIDE * BLOCK)
#define DEPTH 8

/* Each work-item keeps BLOCK x BLOCK sums. Its rows lie SIDE apart in the
 * group's tile, and so do its columns. */
kernel SQUARE_GROUP void blocked(uint n, global const float *a,
                                 global const float *b, global float *c)
{
    local float a_slice[TILE][DEPTH], b_slice[DEPTH][TILE];
    uint x = get_local_id(0), y = get_local_id(1);
    uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

    float sums[BLOCK][BLOCK] = {{0.0f}};
    for (uint start = 0; start < n; start += DEPTH) {
        for (uint i = y * SIDE + x; i < TILE * DEPTH; i += SIDE * SIDE) {
            a_slice[i / DEPTH][i % DEPTH] =
                element(a, n, top + i / DEPTH, start + i % DEPTH);
            b_slice[i / TILE][i % TILE] =
                element(b, n, start + i / TILE, left + i % TILE);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint k = 0; k < DEPTH; k++)
#pragma unroll
            for (uint i = 0; i < BLOCK; i++)
#pragma unroll
                for (uint j = 0; j < BLOCK; j++)
                    sums[i][j] +=
                        a_slice[y + i * SIDE][k] * b_slice[k][x + j * SIDE];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (uint i = 0; i < BLOCK; i++)
#pragma unroll
        for (uint j = 0; j < BLOCK; j++) {
            uint row = top + y + i * SIDE, column = left + x + j * SIDE;
            if (row < n && column < n)
                c[row * n + column] = sums[i][j];
        }
}
