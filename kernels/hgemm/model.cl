/* ptx.cl's functions in plain OpenCL C, with the same operands in the same
 * lanes, so that the tiling can be tested on any device. It is slow. Lanes
 * trade values at barriers, so all of a group must make each call. */

#define UNROLL
#define opaque(x) (x)
#define opaque_address(x) (x)

/* Where the lanes of a warp lay out their registers for each other. */
struct desk {
    float a[16][16], b[8][16];
    uint rows[32][4];
};

/* With 16 more, as nothing says that a kernel's memory starts well aligned. */
#define OWN_BYTES (GROUP / 32 * sizeof(struct desk) + 16)

#define MOST_COPIES (STAGES * STAGE_BYTES / 16 / GROUP)

struct unit {
    local uint4 *memory; /* an address counts bytes from here */
    local struct desk *desk;
    struct {
        global const uint4 *from; /* 0 for zeros */
        uint to, batch;
    } copies[MOST_COPIES];
    uint started, landed, batches;
};

/* Return the address of the first byte that the tiling may use. */
uint begin_unit(struct unit *unit, local uint4 *memory)
{
    unit->memory = memory;
    unit->desk = (local struct desk *)memory + WARP;
    unit->started = unit->landed = unit->batches = 0;
    return OWN_BYTES;
}

/* Start to copy 16 bytes, or zeros. A real copy may land at any time until it
 * is waited for. This one does the worst of both: it spoils its target with
 * NaNs at once, and lands as late as it may. */
void copy_async(struct unit *unit, uint to, global const uint4 *from,
                bool exists)
{
    uint i = unit->started++ % MOST_COPIES;
    unit->copies[i].from = exists ? from : 0;
    unit->copies[i].to = to;
    unit->copies[i].batch = unit->batches;
    unit->memory[to / 16] = (uint4)UINT_MAX;
}

/* Make a batch of this work-item's copies since the last. */
void commit_copies(struct unit *unit)
{
    unit->batches++;
}

/* Wait for all of this work-item's batches but the latest `spared`. */
#define WAIT_FOR_COPIES land_copies
void land_copies(struct unit *unit, uint spared)
{
    for (; unit->landed < unit->started; unit->landed++) {
        uint i = unit->landed % MOST_COPIES;
        if (unit->copies[i].batch + spared >= unit->batches)
            break;
        global const uint4 *from = unit->copies[i].from;
        unit->memory[unit->copies[i].to / 16] = from ? *from : (uint4)0;
    }
}

/* A barrier for one part of the group, which has `size` work-items. OpenCL C
 * has none, so here all the parts wait together. */
#define SYNC_PART(part, size) barrier(CLK_LOCAL_MEM_FENCE)

/* Four matrices of 8 x 8 halves. Each lane gives the address of one row, and
 * gets two halves of each matrix: four lanes share a row. */
INLINE void load_matrices(struct unit *unit, uint to[4], uint row)
{
    vstore4(unit->memory[row / 16], 0, unit->desk->rows[LANE]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < 4; i++)
        to[i] = unit->desk->rows[8 * i + LANE / 4][LANE % 4];
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* The same, but each matrix is transposed on its way. */
INLINE void load_turned_matrices(struct unit *unit, uint to[4], uint row)
{
    vstore4(unit->memory[row / 16], 0, unit->desk->rows[LANE]);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint column = LANE / 4, shift = column % 2 * 16;
    for (uint i = 0; i < 4; i++) {
        uint first = unit->desk->rows[8 * i + LANE % 4 * 2][column / 2];
        uint second = unit->desk->rows[8 * i + LANE % 4 * 2 + 1][column / 2];
        to[i] = (first >> shift & 0xFFFF) | second >> shift << 16;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* The value of the lane whose number differs from this one's in `bit`. */
INLINE float from_partner(struct unit *unit, float value, uint bit)
{
    volatile local struct desk *desk = unit->desk; /* or PoCL 7.1 misreads it */
    desk->rows[LANE][0] = as_uint(value);
    barrier(CLK_LOCAL_MEM_FENCE);
    value = as_float(desk->rows[LANE ^ bit][0]);
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

#define quick_exp2 exp2

uint two_halves(float first, float second)
{
    ushort2 halves;
    vstore_half2((float2)(first, second), 0, (half *)&halves);
    return as_uint(halves);
}

float2 two_floats(uint pair)
{
    ushort2 halves = as_ushort2(pair);
    return vload_half2(0, (const half *)&halves);
}

float total(float8 x)
{
    float4 four = x.lo + x.hi;
    return (four.x + four.y) + (four.z + four.w);
}

/* c += a x b, where the warp holds 16 x 16 of a, 16 x 8 of b and 16 x 8 of c.
 * Lesson 41 draws which lane has what. */
INLINE void mma(struct unit *unit, float c[4], const uint a[4], const uint b[2])
{
    local struct desk *desk = unit->desk;
    uint row = LANE / 4, pair = LANE % 4;
    for (uint i = 0; i < 4; i++)
        vstore2(two_floats(a[i]), pair + i / 2 * 4, desk->a[row + i % 2 * 8]);
    for (uint i = 0; i < 2; i++)
        vstore2(two_floats(b[i]), pair + i * 4, desk->b[row]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < 4; i++) {
        local float *x = desk->a[row + i / 2 * 8];
        local float *y = desk->b[2 * pair + i % 2];
        c[i] +=
            total(vload8(0, x) * vload8(0, y) + vload8(1, x) * vload8(1, y));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}
