/* The product by mma.sync. Each group does one tile. Its work-items copy the
 * factors into the stages, and load their fragments from there. */

/* A warp takes a step in slices that are 16 deep. */
#define SLICES (DEPTH / 16)

/* Where a chunk lies in a stage: see stage_of. */
INLINE uint place(uint row, uint chunk)
{
    return row * ROW_BYTES + 16 * (chunk ^ (row / (8 / CHUNKS) % CHUNKS));
}

/* Rows that straddle the 128 bytes of the banks cost a quarter of the speed. */
#define ALIGNMENT 128

/* This work-item's first chunk of a factor in the next step. `below` and
 * `beside` count the stored rows and the halves that exist from there on. */
struct cursor {
    global const uint4 *at;
    uint ld;
    int below, beside;
};

INLINE struct cursor first_cursor(struct factor x, bool turned, uint first,
                                  struct tile t)
{
    uint rows = x.rows - first, deep = t.deep + LAYER * DEPTH;
    uint row = ME / CHUNKS, column = ME % CHUNKS * 8;
    int k = t.deep + t.k - deep;
    size_t at = (size_t)(row + (turned ? deep : first)) * x.ld +
                (column + (turned ? first : deep)) / 8;
    return (struct cursor){x.first + at, x.ld, (turned ? k : rows) - row,
                           (turned ? rows : k) - column};
}

INLINE void advance(struct cursor *x, bool turned)
{
    size_t step = turned ? (size_t)x->ld * LAYERS * DEPTH : LAYERS * CHUNKS;
    x->at = opaque_address(x->at + step);
    if (turned)
        x->below = opaque(x->below - LAYERS * DEPTH);
    else
        x->beside = opaque(x->beside - LAYERS * DEPTH);
}

/* Start to copy this work-item's chunk of the stage's rows from `top` on. */
INLINE void fetch_chunk(struct unit *unit, uint to, const struct cursor *x,
                        bool turned, int top)
{
    int down = turned ? top % DEPTH : top;
    int along = turned ? top / DEPTH * DEPTH : 0;
    copy_async(unit, to, x->at + (size_t)x->ld * down + along / 8,
               down < x->below && along < x->beside);
}

/* Start to copy the next step's slices of A and B, with zeros beyond their
 * edges, or do just one of that job's `parts`. Even a step past the end makes a
 * batch, as waits count the batches. */
INLINE void fetch(struct unit *unit, uint stage, struct cursor next[2],
                  uint part, uint parts)
{
    uint to = stage + opaque(place(ME / CHUNKS, ME % CHUNKS));
    uint height = LAYER_SIZE / CHUNKS, copies = (TILE_M + TILE_N) / height;
    UNROLL
    for (uint i = copies * part / parts; i < copies * (part + 1) / parts; i++) {
        uint top = i * height, at = to + top * ROW_BYTES;
        if (top < TILE_M)
            fetch_chunk(unit, at, &next[0], TURNED_A, top);
        else
            fetch_chunk(unit, at, &next[1], TURNED_B, top - TILE_M);
    }
    if (part == parts - 1) {
        commit_copies(unit);
        advance(&next[0], TURNED_A);
        advance(&next[1], TURNED_B);
    }
}

/* Sixteen rows make one fragment of A, or two of B. */
struct fragments {
    uint a[WARP_M / 16][4], b[WARP_N / 16][4];
};

/* Load a slice of the 16 rows that lie 16 i below `top`, as four matrices. This
 * lane points into the one that is `down` eights down and `along` eights along.
 */
INLINE void load_rows(struct unit *unit, uint to[4], uint rows, bool turned,
                      uint top, uint i, uint slice, uint down, uint along)
{
    if (turned) {
        uint row = top + 16 * i + 8 * down, square = row / DEPTH * DEPTH;
        uint at = place(square + 8 * along + LANE % 8, row % DEPTH / 8);
        load_turned_matrices(unit, to,
                             rows + opaque(at) + 16 * slice * ROW_BYTES);
    } else {
        uint at = place(top + 8 * down + LANE % 8, 2 * slice + along);
        load_matrices(unit, to, rows + opaque(at) + 16 * i * ROW_BYTES);
    }
}

INLINE void load(struct unit *unit, struct fragments *f, uint stage, uint slice)
{
    UNROLL
    for (uint i = 0; i < WARP_M / 16; i++)
        load_rows(unit, f->a[i], stage, TURNED_A, WARP_TOP, i, slice,
                  LANE / 8 % 2, LANE / 16);
    UNROLL
    for (uint i = 0; i < WARP_N / 16; i++)
        load_rows(unit, f->b[i], stage + TILE_M * ROW_BYTES, TURNED_B,
                  WARP_LEFT, i, slice, LANE / 16, LANE / 8 % 2);
}

/* Products that follow each other share a fragment of B. On an H100 that is
 * faster than sharing one of A. */
INLINE void multiply(struct unit *unit, float sums[WARP_M / 16][WARP_N / 8][4],
                     const struct fragments *f)
{
    UNROLL
    for (uint j = 0; j < WARP_N / 8; j++) {
        UNROLL
        for (uint i = 0; i < WARP_M / 16; i++)
            mma(unit, sums[i][j], f->a[i], f->b[j / 2] + j % 2 * 2);
    }
}

/* The second layer hands its sums to the first, in the stages' memory. */
INLINE void join_layers(struct unit *unit, local float *spare,
                        float sums[WARP_M / 16][WARP_N / 8][4])
{
    enum { ROW = WARP_N / 2 };
    WAIT_FOR_COPIES(unit, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        if (LAYER == 1)
            spare[i * LAYER_SIZE + ME] = sums[i / ROW][i % ROW / 4][i % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL
    for (uint i = 0; i < SUMS; i++)
        sums[i / ROW][i % ROW / 4][i % 4] += spare[i * LAYER_SIZE + ME];
}

/* Copies run STAGES - 1 steps ahead of the products, and loads one slice. The
 * copies start a few at a time, so that the tensor cores don't wait on them. */
INLINE void do_tile(struct unit *unit, struct job job, local float *spare)
{
    struct tile t = tile_of(job, get_group_id(0));
    struct cursor next[] = {first_cursor(job.a, TURNED_A, t.top, t),
                            first_cursor(job.b, TURNED_B, t.left, t)};
    float sums[WARP_M / 16][WARP_N / 8][4] = {{{0.0f}}};
    struct fragments f[2];
    UNROLL
    for (uint step = 0; step < STAGES - 1; step++)
        fetch(unit, stage_of(job, step), next, 0, 1);
    WAIT_FOR_COPIES(unit, STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    load(unit, &f[0], stage_of(job, 0), 0);
    fetch(unit, stage_of(job, STAGES - 1), next, 0, SLICES);

#pragma unroll 1
    for (uint step = 0; step * LAYERS * DEPTH < t.k; step++) {
        UNROLL
        for (uint slice = 1; slice < SLICES; slice++) {
            load(unit, &f[slice % 2], stage_of(job, step), slice);
            fetch(unit, stage_of(job, step + STAGES - 1), next, slice, SLICES);
            multiply(unit, sums, &f[1 - slice % 2]);
        }
        /* After this the next stage is full, and this one is free. */
        WAIT_FOR_COPIES(unit, STAGES - 2);
        SYNC_PART(LAYER, LAYER_SIZE);
        load(unit, &f[0], stage_of(job, step + 1), 0);
        fetch(unit, stage_of(job, step), next, 0, SLICES);
        multiply(unit, sums, &f[1]);
    }
    commit_copies(unit); /* only a batch can be waited for */

#if LAYERS == 2
    join_layers(unit, spare, sums);
#endif
    put(unit, t.c, (const float *)sums);
    WAIT_FOR_COPIES(unit, 0); /* the zeros for steps past the end */
}
