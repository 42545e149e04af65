/* C = A x B for row-major float matrices: A is m x k, B is k x n, C is m x n.
 *
 * The host defines SHAPE_GPU or SHAPE_CPU. Both shapes cut up the work in the
 * same way, with sizes that also come from -D:
 *
 *   TILE_M x TILE_N   the tile of C that one work-group owns
 *   TILE_K            how far along k it goes in one step
 *   ITEM_M x ITEM_N   the block of sums that a work-item keeps in registers
 *   WIDTH             how many floats one load fetches: a `chunk`
 *
 * Every loop over a private array is unrolled. Registers have no addresses, so
 * an array stays in them only if each index is a constant. */

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#if WIDTH == 1
typedef float chunk;
#define load_chunk(from) (*(from))
#define store_chunk(value, to) (*(to) = (value))
#else
typedef JOIN(float, WIDTH) chunk;
#define load_chunk(from) JOIN(vload, WIDTH)(0, from)
#define store_chunk(value, to) JOIN(vstore, WIDTH)(value, 0, to)
#endif

/* A call would force the arrays that it is given out of their registers. */
#define INLINE static inline __attribute__((always_inline))

/* Where this work-group's tile starts in C: .x is the column and .y the row. */
INLINE uint2 tile_corner(uint n)
{
    uint across = (n + TILE_N - 1) / TILE_N, tile = get_group_id(0);
    return (uint2)(tile % across * TILE_N, tile / across * TILE_M);
}

#ifdef SHAPE_GPU

#define ITEMS_M (TILE_M / ITEM_M)
#define ITEMS_N (TILE_N / ITEM_N)
#define ITEMS (ITEMS_M * ITEMS_N)

/* How many chunks of A and of B each work-item carries in one step. */
#define A_CHUNKS (TILE_M * TILE_K / WIDTH / ITEMS)
#define B_CHUNKS (TILE_K * TILE_N / WIDTH / ITEMS)

/* One step's slices of A and B. A is transposed, so that four rows of one
 * column are one float4, and padded, so that transposing spreads over banks. */
struct slices {
    float4 a[TILE_K][TILE_M / 4 + 1];
    float4 b[TILE_K][TILE_N / 4];
};

/* Where this work-item's chunk number `i` lies in a slice that is `columns`
 * wide: .x is the column and .y the row. Neighbours take adjacent chunks. */
INLINE uint2 place(uint i, uint columns)
{
    uint across = columns / WIDTH, id = get_local_id(0);
    if (ITEMS >= across)
        return (uint2)(id % across * WIDTH, id / across + i * (ITEMS / across));
    return (uint2)((id + i * ITEMS % across) * WIDTH, i * ITEMS / across);
}

/* A work-item's share of the next slices, on its way to local memory. */
struct cargo {
    global const float *from_a[A_CHUNKS], *from_b[B_CHUNKS];
    chunk a[A_CHUNKS], b[B_CHUNKS];
};

/* Load the slices at the far end of k. Past that end only zeros will do. Past
 * the edge of C any value will, since those sums are never stored. */
INLINE void fetch_last(struct cargo *cargo, uint m, uint n, uint k,
                       global const float *a, global const float *b)
{
    uint2 corner = tile_corner(n);
    uint depth = (k - 1) / TILE_K * TILE_K;
#pragma unroll
    for (uint i = 0; i < A_CHUNKS; i++) {
        uint2 at = place(i, TILE_K) + (uint2)(depth, corner.y);
        cargo->from_a[i] = a + (size_t)min(at.y, m - 1) * k + at.x;
        cargo->a[i] = at.x < k ? *(global const chunk *)cargo->from_a[i] : 0.0f;
    }
#pragma unroll
    for (uint i = 0; i < B_CHUNKS; i++) {
        uint2 at = place(i, TILE_N) + (uint2)(corner.x, depth);
        cargo->from_b[i] = b + (size_t)at.y * n + min(at.x, n - WIDTH);
        cargo->b[i] = at.y < k ? *(global const chunk *)cargo->from_b[i] : 0.0f;
    }
}

/* Load the slices one step nearer the start of k. These are always whole. */
INLINE void fetch_previous(struct cargo *cargo, size_t n)
{
#pragma unroll
    for (uint i = 0; i < A_CHUNKS; i++) {
        cargo->from_a[i] -= TILE_K;
        cargo->a[i] = *(global const chunk *)cargo->from_a[i];
    }
#pragma unroll
    for (uint i = 0; i < B_CHUNKS; i++) {
        cargo->from_b[i] -= TILE_K * n;
        cargo->b[i] = *(global const chunk *)cargo->from_b[i];
    }
}

/* Move the cargo from registers to local memory. */
INLINE void unload(const struct cargo *cargo, local struct slices *to)
{
#pragma unroll
    for (uint i = 0; i < A_CHUNKS; i++) {
        uint2 at = place(i, TILE_K);
        float values[WIDTH];
        store_chunk(cargo->a[i], values);
#pragma unroll
        for (uint j = 0; j < WIDTH; j++)
            ((local float *)to->a[at.x + j])[at.y] = values[j];
    }
#pragma unroll
    for (uint i = 0; i < B_CHUNKS; i++)
        ((local chunk *)to->b)[get_local_id(0) + i * ITEMS] = cargo->b[i];
}

/* Add one step to the sums. A work-item's rows come in fours that lie ITEMS_M
 * fours apart, and its columns likewise, so neighbours read side by side. */
INLINE void accumulate(local const struct slices *from, uint x, uint y,
                       float sums[ITEM_M][ITEM_N])
{
#pragma unroll
    for (uint d = 0; d < TILE_K; d++) {
        float column[ITEM_M], row[ITEM_N];
#pragma unroll
        for (uint i = 0; i < ITEM_M / 4; i++)
            vstore4(from->a[d][y + i * ITEMS_M], i, column);
#pragma unroll
        for (uint j = 0; j < ITEM_N / 4; j++)
            vstore4(from->b[d][x + j * ITEMS_N], j, row);
#pragma unroll
        for (uint j = 0; j < ITEM_N; j++)
#pragma unroll
            for (uint i = 0; i < ITEM_M; i++)
                sums[i][j] += column[i] * row[j];
    }
}

/* The GPU shape. With a WIDTH of 4, n and k must be multiples of 4. */
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
sgemm_gpu(uint m, uint n, uint k, global const float *restrict a,
          global const float *restrict b, global float *restrict c)
{
    local struct slices slices[2];
    float sums[ITEM_M][ITEM_N] = {{0.0f}};

    /* Work-items pair up down the tile, and the pairs run across it. A pair
     * reads the same part of B, and local memory serves both at once. */
    uint id = get_local_id(0);
    uint x = id / 2 % ITEMS_N, y = id / 2 / ITEMS_N * 2 + id % 2;

    /* Walk k backwards: the one step that may be ragged then comes first, and
     * the loop has no edges to test. */
    struct cargo cargo;
    fetch_last(&cargo, m, n, k, a, b);
    unload(&cargo, &slices[0]);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* The next slices travel while these are multiplied. They land on the side
     * that nobody is reading, so one barrier a step is enough. */
    uint side = 0;
    for (uint steps = (k + TILE_K - 1) / TILE_K; steps > 0; steps--) {
        if (steps > 1)
            fetch_previous(&cargo, n);
        accumulate(&slices[side], x, y, sums);
        side = 1 - side;
        unload(&cargo, &slices[side]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    uint2 corner = tile_corner(n);
#pragma unroll
    for (uint i = 0; i < ITEM_M; i++) {
        uint row = corner.y + (y + i / 4 * ITEMS_M) * 4 + i % 4;
#pragma unroll
        for (uint j = 0; j < ITEM_N; j++) {
            uint column = corner.x + (x + j / 4 * ITEMS_N) * 4 + j % 4;
            if (row < m && column < n)
                c[(size_t)row * n + column] = sums[i][j];
        }
    }
}

#else

/* A row of a work-item's block is this many vector registers. */
#define CHUNKS (ITEM_N / WIDTH)

/* The chunk at `from`, of which only the first `count` floats may exist. */
INLINE chunk load_some(global const float *from, int count)
{
    if (count >= WIDTH)
        return load_chunk(from);
    float values[WIDTH] = {0.0f};
    for (int i = 0; i < count; i++)
        values[i] = from[i];
    return load_chunk(values);
}

/* Store at most the first `count` floats of `value`. */
INLINE void store_some(chunk value, global float *to, int count)
{
    if (count >= WIDTH) {
        store_chunk(value, to);
        return;
    }
    float values[WIDTH];
    store_chunk(value, values);
    for (int i = 0; i < count; i++)
        to[i] = values[i];
}

/* Multiply `rows` rows of A by one panel of B, both `depth` long, into a block
 * of C. The first step sets the block and the later ones add to it. */
INLINE void multiply_block(global const float *a, size_t k,
                           local const chunk *panel, global float *c, size_t n,
                           int rows, int columns, int depth, bool first)
{
    chunk sums[ITEM_M][CHUNKS];
    global const float *a_rows[ITEM_M];
#pragma unroll
    for (int i = 0; i < ITEM_M; i++) {
        a_rows[i] = a + min(i, rows - 1) * k;
#pragma unroll
        for (int j = 0; j < CHUNKS; j++)
            sums[i][j] = 0.0f;
    }
    for (int d = 0; d < depth; d++) {
#pragma unroll
        for (int i = 0; i < ITEM_M; i++)
#pragma unroll
            for (int j = 0; j < CHUNKS; j++)
                sums[i][j] += a_rows[i][d] * panel[d * CHUNKS + j];
    }
#pragma unroll
    for (int i = 0; i < ITEM_M; i++)
#pragma unroll
        for (int j = 0; j < CHUNKS; j++) {
            int count = i < rows ? columns - j * WIDTH : 0;
            global float *to = c + i * n + j * WIDTH;
            chunk before = first ? 0.0f : load_some(to, count);
            store_some(before + sums[i][j], to, count);
        }
}

/* The CPU shape: a work-group is one work-item, and takes its tile block by
 * block. At each step it packs its slice of B into panels ITEM_N wide, so that
 * the innermost loop reads memory in a straight line. */
kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
sgemm_cpu(uint m, uint n, uint k, global const float *restrict a,
          global const float *restrict b, global float *restrict c)
{
    local chunk panels[TILE_N / ITEM_N][TILE_K * CHUNKS];
    size_t left = tile_corner(n).x, top = tile_corner(n).y;
    int rows = min(m - top, (size_t)TILE_M);
    int columns = min(n - left, (size_t)TILE_N);

    for (size_t start = 0; start < k; start += TILE_K) {
        int depth = min(k - start, (size_t)TILE_K);
        for (int d = 0; d < depth; d++)
            for (int x = 0; x < columns; x += ITEM_N)
#pragma unroll
                for (int j = 0; j < CHUNKS; j++)
                    panels[x / ITEM_N][d * CHUNKS + j] =
                        load_some(b + (start + d) * n + left + x + j * WIDTH,
                                  columns - x - j * WIDTH);

        for (int y = 0; y < rows; y += ITEM_M)
            for (int x = 0; x < columns; x += ITEM_N)
                multiply_block(a + (top + y) * k + start, k, panels[x / ITEM_N],
                               c + (top + y) * n + left + x, n, rows - y,
                               columns - x, depth, start == 0);
    }
}

#endif
