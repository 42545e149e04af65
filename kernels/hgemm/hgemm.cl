/* C = alpha A x B + beta C, for an A and a B of halves and a C of floats.
 *
 * The factors are moved in chunks of eight halves. Built with no TILE_M, this
 * file has the kernels that copy a factor into whole chunks. Otherwise it has
 * the product on NVIDIA's tensor cores, with:
 *
 *   TILE_M x TILE_N   the tile of C that one work-group owns
 *   WARP_M x WARP_N   the part of it that one warp owns
 *   TURNED_A, _B      0 if the factor's stored rows run along k, 1 if across
 *   DEPTH             how far along k a layer goes in one step: 32 or 64
 *   LAYERS            1, or 2 sets of warps that take alternate DEPTHs of k,
 *                     to keep a compute unit busy with one small tile
 *   STAGES            how many steps' slices local memory holds
 *   WGMMA             defined for wgmma.cl; otherwise it is mma.cl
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
#define LAYER_BYTES ((TILE_M + TILE_N) * ROW_BYTES) /* A's rows, then B's */
#define STAGE_BYTES (LAYERS * LAYER_BYTES)
#define LAYER_SIZE (GROUP / LAYERS) /* in work-items */
#define LAYER (LAYERS == 1 ? 0 : (uint)get_local_id(0) / LAYER_SIZE)
#define ME ((uint)get_local_id(0) % LAYER_SIZE)

#define SUMS (WARP_M * WARP_N / 32) /* in each lane */
#define WARP_TOP (ME / 32 / (TILE_N / WARP_N) * WARP_M)
#define WARP_LEFT (ME / 32 % (TILE_N / WARP_N) * WARP_N)

#include "instructions.cl"

#include "cells.cl"

/* The rows of A, or the columns of B. */
struct factor {
    global const uint4 *first;
    uint ld; /* in chunks */
    uint rows;
};

/* If `part_depth` is less than k, each part of k has tiles and a C of its own.
 */
struct job {
    struct factor a, b;
    struct cells c;
    uint k, part_depth;
    uint stages; /* their address in local memory */
};

/* A stage holds DEPTH halves of each row that a tile needs. A turned factor is
 * copied as it lies, in squares of DEPTH x DEPTH, so in each square the rows
 * and columns have changed places. Each row of a stage has its chunks in
 * another order, so that the same chunk of eight rows covers all the banks. */
INLINE uint stage_of(struct job job, uint step)
{
    return job.stages + step % STAGES * STAGE_BYTES + LAYER * LAYER_BYTES;
}

struct tile {
    uint top, left;
    uint deep, k; /* where its part of k starts, and how long that is */
    struct cells c;
};

/* The numbers go down a band of tiles before they go across, so that the tiles
 * of one moment share most of their rows of A and B in the cache. */
INLINE struct tile tile_of(struct job job, uint number)
{
    enum { BAND = 16 };
    uint down = (job.a.rows + TILE_M - 1) / TILE_M;
    uint across = (job.b.rows + TILE_N - 1) / TILE_N;
    uint part = number / (down * across), in_part = number % (down * across);
    uint band = in_part / (BAND * across), in_band = in_part % (BAND * across);
    uint height = min(down - BAND * band, (uint)BAND);

    struct tile t = {.top = (BAND * band + in_band % height) * TILE_M,
                     .left = in_band / height * TILE_N,
                     .deep = part * job.part_depth,
                     .c = job.c};
    t.k = min(job.k - t.deep, job.part_depth);
    t.c.first += ((size_t)part * t.c.rows + t.top) * t.c.ld + t.left;
    t.c.rows -= t.top;
    t.c.columns -= t.left;
    return t;
}

#ifdef WGMMA
#include "wgmma.cl"
#else
#include "mma.cl"
#endif

/* Only wgmma uses `count`, the number of tiles, and `maps`, which is room for
 * two in each group. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
tiles(uint m, uint n, uint k, uint part_depth, float alpha,
      global const uint4 *a, ulong a_offset, uint lda, global const uint4 *b,
      ulong b_offset, uint ldb, float beta, global float *c, ulong c_offset,
      uint ldc, uint width, uint count, global void *maps)
{
    local uint4 memory[(OWN_BYTES + ALIGNMENT + STAGES * STAGE_BYTES) / 16 - 1];
    struct unit unit;
    uint start = begin_unit(&unit, memory);
    struct job job = {
        .a = {a + a_offset, lda, m},
        .b = {b + b_offset, ldb, n},
        .c = {c + c_offset, ldc, m, n, width, alpha, beta},
        .k = k,
        .part_depth = part_depth,
        .stages = opaque((start + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT)};
#ifdef WGMMA
    local struct signal signals[STAGES];
    struct engine engine = {(global struct map *)maps + 2 * get_group_id(0),
                            signals};
    do_tiles(&unit, engine, job, count);
#else
    do_tile(&unit, job, (local float *)(memory + OWN_BYTES / 16));
#endif
}

/* Finish a product that was split along k. Each part has left m rows of sums,
 * padded to whole pairs. `team` work-items, a power of two, share each pair. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
add_parts(global const float2 *sums, uint parts, uint team, uint m, uint n,
          float alpha, float beta, global float *c, ulong c_offset, uint ldc,
          uint width)
{
    enum { LOADS = 8 }; /* under way at once */
    local float2 shares[GROUP];
    uint me = get_local_id(0), teams = GROUP / team, across = (n + 1) / 2;
    uint pair = (uint)get_group_id(0) * teams + me % teams, pairs = m * across;
    float2 sum = 0.0f;
    for (uint first = me / teams; first < parts; first += LOADS * team) {
        float2 some[LOADS];
        UNROLL
        for (uint i = 0; i < LOADS; i++) {
            uint part = first + i * team;
            some[i] = part < parts && pair < pairs ? sums[part * pairs + pair]
                                                   : (float2)0.0f;
        }
        UNROLL
        for (uint i = 0; i < LOADS; i++)
            sum += some[i];
    }
    shares[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me >= teams)
        return;
    for (uint other = 1; other < team; other++)
        sum += shares[me + other * teams];
    struct cells whole = {c + c_offset, ldc, m, n, width, alpha, beta};
    put_pair(whole, pair / across, pair % across * 2, sum);
}

#endif
