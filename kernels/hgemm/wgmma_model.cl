/* wgmma_ptx.cl's functions in plain OpenCL C, as model.cl is for ptx.cl. */

#define SQUARE 64 /* the halves along each side of what the TMA copies */
#define SQUARES ((TILE_M + TILE_N) / SQUARE) /* in a stage */

/* A stored matrix of halves, whose rows are `ld` chunks apart. */
struct map {
    global const ushort *first;
    uint ld, width, height;
};

void make_map(global struct map *map, global const uint4 *first, uint ld,
              uint width, uint height)
{
    *map = (struct map){(global const ushort *)first, ld, width, height};
}

/* A signal tells when a set of copies has landed. Its `phase` then changes,
 * from 0 to 1 or back, and it is ready for the next set. */
struct signal {
    uint phase, expected, count;
    struct square {
        struct map map;
        uint to, x, y;
    } squares[SQUARES];
};

void make_signal(local struct signal *signal)
{
    signal->phase = signal->count = 0;
}

/* The real TMA would not see them without this. */
#define publish_maps_and_signals(maps)

void expect_bytes(local struct signal *signal, uint bytes)
{
    signal->expected = bytes;
}

/* Start to copy the square that begins at column x of row y, with zeros beyond
 * the matrix. Like copy_async, this spoils its target, and lands late. */
void copy_square(struct unit *unit, uint to, global struct map *map, uint x,
                 uint y, local struct signal *signal)
{
    signal->squares[signal->count++ % SQUARES] =
        (struct square){*map, to, x, y};
    for (uint i = 0; i < SQUARE * SQUARE / 8; i++)
        unit->memory[to / 16 + i] = (uint4)UINT_MAX;
}

void land_square(struct unit *unit, struct square s)
{
    for (uint i = 0; i < SQUARE * SQUARE; i++) {
        uint x = s.x + i % SQUARE, y = s.y + i / SQUARE, at = s.to / 16 + i / 8;
        local ushort *chunk = (local ushort *)&unit->memory[at ^ at / 8 % 8];
        chunk[i % 8] = x < s.map.width && y < s.map.height
                           ? s.map.first[8ul * y * s.map.ld + x]
                           : 0;
    }
}

/* Wait until the signal has left that phase. If the wrong number of bytes was
 * expected, a real one would wait for ever, and ours leaves the NaNs. */
INLINE void await_signal(struct unit *unit, local struct signal *signal,
                         uint phase)
{
    if (ME == 0 && signal->phase == phase &&
        signal->expected == signal->count * 2 * SQUARE * SQUARE) {
        for (uint i = 0; i < signal->count; i++)
            land_square(unit, signal->squares[i]);
        signal->count = 0;
        signal->phase ^= 1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* The chunk that starts `chunk` 16s into a row of a described matrix. */
uint4 described_chunk(const struct unit *unit, ulong description, uint row,
                      uint chunk)
{
    uint start = description & 0x3FFF, eight_rows = description >> 32 & 0x3FFF;
    uint at = start + row / 8 * eight_rows + row % 8 * 8 + chunk;
    if (description >> 62 == 1)
        at ^= at / 8 % 8;
    return unit->memory[at];
}

/* The first or the second eight numbers along k, for one row of a factor. */
float8 described(const struct unit *unit, ulong description, bool turned,
                 uint row, uint eight)
{
    if (!turned) {
        uint4 halves = described_chunk(unit, description, row, eight);
        return vload_half8(0, (const half *)&halves);
    }
    uint chunk = row / 64 * (description >> 16 & 0x3FFF) + row % 64 / 8;
    float numbers[8];
    for (uint i = 0; i < 8; i++) {
        uint4 halves = described_chunk(unit, description, 8 * eight + i, chunk);
        numbers[i] = vload_half(row % 8, (const half *)&halves);
    }
    return vload8(0, numbers);
}

/* c += a x b, where a is 64 x 16 and b is 16 x TILE_N, both in local memory.
 * Each of four warps has 16 rows of c, as mma's fragments side by side. */
void wgmma(struct unit *unit, float c[SUMS], ulong a, ulong b)
{
    for (uint i = 0; i < SUMS; i++) {
        uint row = WARP % 4 * 16 + LANE / 4 + i / 2 % 2 * 8;
        uint column = i / 4 * 8 + LANE % 4 * 2 + i % 2;
        for (uint eight = 0; eight < 2; eight++)
            c[i] += total(described(unit, a, TURNED_A, row, eight) *
                          described(unit, b, TURNED_B, column, eight));
    }
}

/* A real wgmma runs in the background, and these keep it in order with the
 * copies and the sums. Ours has ended when it returns, so they go untested. */
#define begin_products()
#define commit_products()
#define wait_for_older_products()
#define wait_for_products(c)
