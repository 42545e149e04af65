/* C = alpha A x B + beta C, for an A and a B of halves and a C of floats.
 *
 * Both factors are taken as rows that run along k, in chunks of eight halves.
 * Built with no TILE_M, this file has the kernels that put a factor into that
 * form. Otherwise it has the product on NVIDIA's tensor cores, with:
 *
 *   TILE_M x TILE_N   the tile of C that one work-group owns
 *   DEPTH             how far along k it goes in one step: 32 or 64
 *   STAGES            how many steps' slices local memory holds
 *   WGMMA             defined for that instruction; otherwise it is mma.sync
 *   MODEL             defined to run plain OpenCL C in place of all the PTX */

/* A call would force the arrays that it is given out of their registers. */
#define INLINE static inline __attribute__((always_inline))

#ifndef TILE_M

/* A factor's halves lie `down` apart from row to row, and `along` apart in a
 * row. Give this work-item one chunk, with zeros from `k` on, and return where
 * it goes in a copy that has `chunks` to a row, or ULONG_MAX. */
INLINE ulong gather(global const ushort *in, uint down, uint along, uint rows,
                    uint k, uint chunks, ushort8 *halves)
{
    ulong id = get_global_id(0);
    if (id >= (ulong)rows * chunks)
        return ULONG_MAX;
    /* Neighbours read neighbours, whichever way the factor is stored. */
    ulong row = along == 1 ? id / chunks : id % rows;
    ulong chunk = along == 1 ? id % chunks : id / rows;
    in += row * down + 8 * chunk * along;
    if (along == 1 && 8 * chunk + 8 <= k) {
        *halves = vload8(0, in);
    } else {
        ushort some[8];
        for (uint i = 0; i < 8; i++)
            some[i] = 8 * chunk + i < k ? in[(ulong)i * along] : 0;
        *halves = vload8(0, some);
    }
    return row * chunks + chunk;
}

kernel void pack(global const ushort *in, ulong offset, uint down, uint along,
                 uint rows, uint k, uint chunks, global ushort8 *out)
{
    ushort8 halves;
    ulong at = gather(in + offset, down, along, rows, k, chunks, &halves);
    if (at != ULONG_MAX)
        out[at] = halves;
}

/* The same into floats, which hold every half exactly. */
kernel void widen(global const ushort *in, ulong offset, uint down, uint along,
                  uint rows, uint k, uint chunks, global float8 *out)
{
    ushort8 halves;
    ulong at = gather(in + offset, down, along, rows, k, chunks, &halves);
    if (at != ULONG_MAX)
        out[at] = vload_half8(0, (const half *)&halves);
}

#else

#define CHUNKS (DEPTH / 8) /* to a row of a stage */
#define ROW_BYTES (16 * CHUNKS)
#define STAGE_BYTES ((TILE_M + TILE_N) * ROW_BYTES) /* A's rows, then B's */
#define LANE ((uint)get_local_id(0) % 32)
#define WARP ((uint)get_local_id(0) / 32)

#ifdef MODEL
#include "model.cl"
#else
#include "ptx.cl"
#endif

/* A group's work. Each pointer is to the first element that it needs. */
struct tile {
    global const uint4 *a, *b;
    global float *c;
    uint lda, ldb, ldc;         /* in chunks, chunks and floats */
    uint rows, columns, chunks; /* how much there is, from those on */
    float alpha, beta;
    bool paired; /* C's even columns may be written as float2s */
    uint stages; /* their address in local memory */
};

/* Where a chunk lies in a stage. Each row has its chunks in another order, so
 * that the same chunk of eight rows covers all the banks. */
INLINE uint place(uint row, uint chunk)
{
    return row * ROW_BYTES + 16 * (chunk ^ (row / (8 / CHUNKS) % CHUNKS));
}

INLINE uint stage_of(struct tile t, uint step)
{
    return t.stages + step % STAGES * STAGE_BYTES;
}

/* Start to copy one step's slices of A and B, with zeros beyond their edges, or
 * do just one of that job's `parts`. Even a step past the end makes a batch, as
 * waits count the batches. */
INLINE void fetch_part(struct unit *unit, struct tile t, uint step, uint part,
                       uint parts)
{
    uint me = get_local_id(0), row = me / CHUNKS;
    uint chunk = step * CHUNKS + me % CHUNKS;
    uint to = stage_of(t, step) + place(row, me % CHUNKS);
    uint height = GROUP / CHUNKS, copies = (TILE_M + TILE_N) / height;
    UNROLL
    for (uint i = copies * part / parts; i < copies * (part + 1) / parts; i++) {
        bool in_a = i * height < TILE_M;
        uint r = row + i * height - (in_a ? 0 : TILE_M);
        global const uint4 *from =
            in_a ? t.a + (size_t)r * t.lda : t.b + (size_t)r * t.ldb;
        copy_async(unit, to + i * height * ROW_BYTES, from + chunk,
                   chunk < t.chunks && r < (in_a ? t.rows : t.columns));
    }
    if (part == parts - 1)
        commit_copies(unit);
}

INLINE void fetch(struct unit *unit, struct tile t, uint step)
{
    fetch_part(unit, t, step, 0, 1);
}

/* With a beta of 0, C may hold anything, even NaN. */
INLINE void put_pair(struct tile t, uint row, uint column, float2 sums)
{
    if (row >= t.rows || column >= t.columns)
        return;
    global float *to = t.c + (size_t)row * t.ldc + column;
    bool both = column + 1 < t.columns;
    sums *= t.alpha;
    if (t.beta != 0.0f)
        sums += t.beta * (float2)(to[0], to[both]);
    if (both && t.paired) {
        *(global float2 *)to = sums;
    } else {
        to[0] = sums.x;
        if (both)
            to[1] = sums.y;
    }
}

/* Write a lane's share of the 16 x 8 cells of the tile at `top` and `left`. */
INLINE void put(struct tile t, uint top, uint left, const float sums[4])
{
    uint row = top + LANE / 4, column = left + LANE % 4 * 2;
    put_pair(t, row, column, (float2)(sums[0], sums[1]));
    put_pair(t, row + 8, column, (float2)(sums[2], sums[3]));
}

#ifndef WGMMA

/* A warp owns 64 x 64 cells, and takes a step in slices that are 16 deep. */
#define WARP_TOP (WARP / (TILE_N / 64) * 64)
#define WARP_LEFT (WARP % (TILE_N / 64) * 64)
#define SLICES (DEPTH / 16)

/* Rows that straddle the 128 bytes of the banks cost a quarter of the speed. */
#define ALIGNMENT 128

/* Sixteen rows make one fragment of A, or two of B. */
struct fragments {
    uint a[4][4], b[4][4];
};

INLINE void load(struct unit *unit, struct fragments *f, uint stage, uint slice)
{
    uint a = place(WARP_TOP + LANE % 16, 2 * slice + LANE / 16);
    uint b = place(TILE_M + WARP_LEFT + LANE / 16 * 8 + LANE % 8,
                   2 * slice + LANE / 8 % 2);
    UNROLL
    for (uint i = 0; i < 4; i++) {
        load_matrices(unit, f->a[i], stage + a + 16 * i * ROW_BYTES);
        load_matrices(unit, f->b[i], stage + b + 16 * i * ROW_BYTES);
    }
}

INLINE void multiply(struct unit *unit, float sums[4][8][4],
                     const struct fragments *f)
{
    UNROLL
    for (uint i = 0; i < 4; i++) {
        UNROLL
        for (uint j = 0; j < 8; j++)
            mma(unit, sums[i][j], f->a[i], f->b[j / 2] + j % 2 * 2);
    }
}

/* Copies run STAGES - 1 steps ahead of the products, and loads one slice. The
 * copies start a few at a time, so that the tensor cores don't wait on them. */
INLINE void do_tile(struct unit *unit, struct tile t)
{
    float sums[4][8][4] = {{{0.0f}}};
    struct fragments f[2];
    UNROLL
    for (uint step = 0; step < STAGES - 1; step++)
        fetch(unit, t, step);
    WAIT_FOR_COPIES(unit, STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    load(unit, &f[0], stage_of(t, 0), 0);

#pragma unroll 1
    for (uint step = 0; step * CHUNKS < t.chunks; step++) {
        UNROLL
        for (uint slice = 1; slice < SLICES; slice++) {
            load(unit, &f[slice % 2], stage_of(t, step), slice);
            fetch_part(unit, t, step + STAGES - 1, slice - 1, SLICES - 1);
            multiply(unit, sums, &f[1 - slice % 2]);
        }
        /* After this the next stage is full, and this one is free. */
        WAIT_FOR_COPIES(unit, STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
        load(unit, &f[0], stage_of(t, step + 1), 0);
        multiply(unit, sums, &f[1]);
    }

    UNROLL
    for (uint i = 0; i < 4; i++) {
        UNROLL
        for (uint j = 0; j < 8; j++)
            put(t, WARP_TOP + 16 * i, WARP_LEFT + 8 * j, sums[i][j]);
    }
}

#else

/* wgmma undoes `place` by itself, from the bits of each address. So rows must
 * be 128 bytes long, and the first must start at a multiple of eight rows. */
#define ALIGNMENT 1024

/* How wgmma is told of a matrix: its address and the distance between sets of
 * eight rows, both in 16s, and that its chunks are in that order. */
INLINE ulong describe(uint address)
{
    ulong unused_stride = 1, eight_rows = 8 * ROW_BYTES / 16, order = 1;
    return (address / 16 & 0x3FFF) | unused_stride << 16 | eight_rows << 32 |
           order << 62;
}

/* Four warps together own 64 x 256 cells. The products of one step may still
 * be reading their stage during the next, so copies run only two steps ahead.
 */
INLINE void do_tile(struct unit *unit, struct tile t)
{
    float sums[128] = {0.0f};
    UNROLL
    for (uint step = 0; step < STAGES - 2; step++)
        fetch(unit, t, step);

#pragma unroll 1
    for (uint step = 0; step * CHUNKS < t.chunks; step++) {
        WAIT_FOR_COPIES(unit, STAGES - 3);
        publish_copies();
        barrier(CLK_LOCAL_MEM_FENCE);
        uint a = stage_of(t, step) + WARP / 4 * 64 * ROW_BYTES;
        uint b = stage_of(t, step) + TILE_M * ROW_BYTES;
        begin_products();
        UNROLL
        for (uint byte = 0; byte < ROW_BYTES; byte += 32)
            wgmma(unit, sums, describe(a + byte), describe(b + byte));
        commit_products();
        fetch(unit, t, step + STAGES - 2);
        wait_for_older_products();
    }
    wait_for_products(sums);

    UNROLL
    for (uint j = 0; j < 32; j++)
        put(t, 16 * WARP, 8 * j, sums + 4 * j);
}

#endif

/* Groups go down a band of eight tiles before they go across, so that those
 * which run together share most of their rows of A and B in the cache. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
tiles(uint m, uint n, uint chunks, float alpha, global const uint4 *a,
      ulong a_offset, uint lda, global const uint4 *b, ulong b_offset, uint ldb,
      float beta, global float *c, ulong c_offset, uint ldc, uint paired)
{
    local uint4 memory[(OWN_BYTES + ALIGNMENT + STAGES * STAGE_BYTES) / 16 - 1];
    struct unit unit;
    uint start = begin_unit(&unit, memory);

    uint down = (m + TILE_M - 1) / TILE_M, across = (n + TILE_N - 1) / TILE_N;
    uint group = get_group_id(0);
    uint band = group / (8 * across), within = group % (8 * across);
    uint height = min(down - 8 * band, 8u);
    uint top = (8 * band + within % height) * TILE_M;
    uint left = within / height * TILE_N;

    struct tile t = {.a = a + a_offset + (size_t)top * lda,
                     .b = b + b_offset + (size_t)left * ldb,
                     .c = c + c_offset + (size_t)top * ldc + left,
                     .lda = lda,
                     .ldb = ldb,
                     .ldc = ldc,
                     .rows = m - top,
                     .columns = n - left,
                     .chunks = chunks,
                     .alpha = alpha,
                     .beta = beta,
                     .paired = paired,
                     .stages = (start + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT};
    do_tile(&unit, t);
    WAIT_FOR_COPIES(&unit, 0); /* the zeros for steps past the end */
}

#endif
