/* The product by wgmma, which reads the factors from the stages by itself. They
 * are brought there by the tensor memory accelerator (TMA), a copying engine in
 * each compute unit. Work-item 0 gives it all its orders.
 *
 * The kernel is persistent: a group does one tile after another, so that it can
 * fetch the start of the next while it writes the last. Its `turn` counts the
 * steps of all of them. */

#ifdef MODEL
#include "wgmma_model.cl"
#else
#include "wgmma_ptx.cl"
#endif

/* The TMA and wgmma swizzle: they reorder a row's chunks by the bits of their
 * addresses. So rows must be 128 bytes long, and the first must start at a
 * multiple of eight rows. */
#define ALIGNMENT 1024

/* How wgmma is told of a slice that is 16 deep: its address, the distances
 * between squares and between sets of eight rows, all in 16s, and that its
 * chunks are in that order. Only a turned factor has squares. */
INLINE ulong describe(uint rows, bool turned, uint slice)
{
    uint address = rows + 16 * slice * (turned ? ROW_BYTES : 2);
    ulong squares = turned ? DEPTH * ROW_BYTES / 16 : 1;
    ulong eight_rows = 8 * ROW_BYTES / 16, order = 1;
    return (address / 16 & 0x3FFF) | squares << 16 | eight_rows << 32 |
           order << 62;
}

/* What the TMA works with: tensor maps of A and B, and for each stage a signal
 * that it is full, which NVIDIA calls an mbarrier. */
struct engine {
    global struct map *maps;
    local struct signal *signals;
};

INLINE void map_factor(global struct map *map, struct factor x, bool turned,
                       uint k)
{
    make_map(map, x.first, x.ld, turned ? x.rows : k, turned ? k : x.rows);
}

INLINE void prepare(struct engine engine, struct job job)
{
    if (ME == 0) {
        map_factor(&engine.maps[0], job.a, TURNED_A, job.k);
        map_factor(&engine.maps[1], job.b, TURNED_B, job.k);
        for (uint stage = 0; stage < STAGES; stage++)
            make_signal(&engine.signals[stage]);
        publish_maps_and_signals(engine.maps);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Start to copy a step of the tile that begins at `first_turn`, if it has one.
 */
INLINE void fetch(struct unit *unit, struct engine engine, struct job job,
                  struct tile t, uint first_turn, uint step)
{
    if (ME != 0 || step * DEPTH >= t.k)
        return;
    uint turn = first_turn + step, deep = t.deep + step * DEPTH;
    local struct signal *signal = &engine.signals[turn % STAGES];
    expect_bytes(signal, STAGE_BYTES);
    UNROLL
    for (uint top = 0; top < TILE_M + TILE_N; top += DEPTH) {
        bool of_b = top >= TILE_M, turned = of_b ? TURNED_B : TURNED_A;
        uint row = of_b ? t.left + top - TILE_M : t.top + top;
        copy_square(unit, stage_of(job, turn) + top * ROW_BYTES,
                    &engine.maps[of_b], turned ? row : deep,
                    turned ? deep : row, signal);
    }
}

/* All the stages but one, which the tile before may still be reading. */
INLINE void begin_tile(struct unit *unit, struct engine engine, struct job job,
                       uint number, uint turn)
{
    UNROLL
    for (uint step = 0; step < STAGES - 1; step++)
        fetch(unit, engine, job, tile_of(job, number), turn, step);
}

/* Start one step's products, and wait for those of the step before. Four warps
 * together own 64 rows of the tile. */
INLINE void multiply(struct unit *unit, float sums[SUMS], uint stage)
{
    uint a = stage + WARP / 4 * 64 * ROW_BYTES, b = stage + TILE_M * ROW_BYTES;
    begin_products();
    UNROLL
    for (uint slice = 0; slice < DEPTH / 16; slice++)
        wgmma(unit, sums, describe(a, TURNED_A, slice),
              describe(b, TURNED_B, slice));
    commit_products();
    wait_for_older_products();
}

INLINE void do_tiles(struct unit *unit, struct engine engine, struct job job,
                     uint count)
{
    uint turn = 0, groups = get_num_groups(0);
    prepare(engine, job);
    begin_tile(unit, engine, job, get_group_id(0), turn);

#pragma unroll 1
    for (uint number = get_group_id(0); number < count; number += groups) {
        struct tile t = tile_of(job, number);
        float sums[SUMS] = {0.0f};
#pragma unroll 1
        for (uint step = 0; step * DEPTH < t.k; step++, turn++) {
            await_signal(unit, &engine.signals[turn % STAGES],
                         turn / STAGES % 2);
            multiply(unit, sums, stage_of(job, turn));
            barrier(CLK_LOCAL_MEM_FENCE); /* the stage before is now free */
            fetch(unit, engine, job, t, turn - step, step + STAGES - 1);
        }
        if (number + groups < count)
            begin_tile(unit, engine, job, number + groups, turn);
        wait_for_products(sums);
        put(unit, t.c, sums);
    }
}
