/* Attention in halves on NVIDIA's tensor cores, with the half product's
 * instructions. Each warp keeps its queries, their scores and their sums in
 * registers, as fragments. Lesson 41 draws which lane has what. The host
 * defines DEPTH, KEYS and CAUSAL as for attention.cl, and:
 *
 *   BLOCKS   how many blocks of 16 queries a warp has
 *   PARKED   1 if the queries wait in local memory, to leave registers free */

/* A call would force the arrays that it is given out of their registers. */
#define INLINE static inline __attribute__((always_inline))

#define QUERIES (GROUP / 32 * BLOCKS * 16) /* in a group */
#define CHUNKS (DEPTH / 8)                 /* of eight halves, in a row */
#define ROW_BYTES (16 * CHUNKS)
#define STAGES 2
#define STAGE_BYTES (2 * KEYS * ROW_BYTES) /* the keys, then their values */

#include "../hgemm/instructions.cl"

/* From one fragment of a block's queries to the next. */
#define QUERY_STEP (PARKED ? GROUP : 1)

/* A block of 16 queries. A lane has a share of two rows, eight apart: the first
 * two floats of a fragment are of one, and the last two of the other. */
struct block {
#if PARKED
    local uint4 *queries;
#else
    uint4 queries[DEPTH / 16];
#endif
    float scores[KEYS / 8][4], sums[DEPTH / 8][4];
    float totals[4], maximum[2], rescale[2];
};

/* Where a chunk lies in a stage. Each row has its chunks in another order, so
 * that the same chunk of eight rows covers all the banks. */
INLINE uint place(uint row, uint chunk)
{
    uint order = CHUNKS % 8 == 0 ? row % 8 : row / 2 % 4;
    return row * ROW_BYTES + 16 * (chunk ^ order);
}

/* Start to copy a tile of keys and their values, with zeros from `end` on. */
INLINE void fetch(struct unit *unit, uint stage, global const uint4 *k,
                  global const uint4 *v, uint first_key, uint end)
{
    UNROLL
    for (uint i = 0; i < KEYS * CHUNKS / GROUP; i++) {
        uint chunk = i * GROUP + get_local_id(0), key = chunk / CHUNKS;
        uint to = stage + place(key, chunk % CHUNKS);
        size_t from = (size_t)first_key * CHUNKS + chunk;
        bool exists = first_key + key < end;
        copy_async(unit, to, k + from, exists);
        copy_async(unit, to + KEYS * ROW_BYTES, v + from, exists);
    }
    commit_copies(unit);
}

/* The first product: the queries times the keys. */
INLINE void score(struct unit *unit, struct block blocks[BLOCKS], uint keys)
{
    UNROLL
    for (uint i = 0; i < BLOCKS * KEYS / 2; i++)
        blocks[i % BLOCKS].scores[i / BLOCKS / 4][i / BLOCKS % 4] = 0.0f;
    UNROLL
    for (uint d = 0; d < DEPTH / 16; d++) {
        uint at = opaque(place(LANE / 16 * 8 + LANE % 8, 2 * d + LANE / 8 % 2));
        union {
            uint4 all;
            uint each[4];
        } queries[BLOCKS];
        UNROLL
        for (uint b = 0; b < BLOCKS; b++)
            queries[b].all = blocks[b].queries[d * QUERY_STEP];
        UNROLL
        for (uint j = 0; j < KEYS / 16; j++) {
            uint two[4]; /* fragments */
            load_matrices(unit, two, keys + at + 16 * j * ROW_BYTES);
            UNROLL
            for (uint b = 0; b < BLOCKS; b++) {
                struct block *block = &blocks[b];
                mma(unit, block->scores[2 * j], queries[b].each, two);
                mma(unit, block->scores[2 * j + 1], queries[b].each, two + 2);
            }
        }
    }
}

/* Take away the weight of each key that is past the end, or past its query. */
INLINE void mask(struct block *block, uint first_query, uint first_key,
                 uint tokens)
{
    UNROLL
    for (uint i = 0; i < KEYS / 2; i++) {
        uint query = first_query + LANE / 4 + i / 2 % 2 * 8;
        uint key = first_key + i / 4 * 8 + LANE % 4 * 2 + i % 2;
        if (key > (CAUSAL ? min(query, tokens - 1) : tokens - 1))
            block->scores[i / 4][i % 4] = -INFINITY;
    }
}

/* The online softmax, for one of a lane's two rows: turn scores into weights.
 * They will be rounded to halves, so the largest is made 2^15 and not 1. That
 * keeps the small ones from becoming 0, and it cancels in the end. */
INLINE void weigh(struct unit *unit, struct block *block, uint row, float rate)
{
    float maximum = block->maximum[row];
    UNROLL
    for (uint i = 0; i < KEYS / 4; i++)
        maximum = fmax(maximum, block->scores[i / 2][2 * row + i % 2]);
    maximum = fmax(maximum, from_partner(unit, maximum, 1));
    maximum = fmax(maximum, from_partner(unit, maximum, 2));

    block->rescale[row] = quick_exp2((block->maximum[row] - maximum) * rate);
    block->maximum[row] = maximum;
    UNROLL
    for (uint i = 0; i < KEYS / 4; i++) {
        float *score = &block->scores[i / 2][2 * row + i % 2];
        *score = quick_exp2(fma(*score - maximum, rate, 15.0f));
    }
}

/* Tensor cores round towards 0, which would tell over many keys. So they sum
 * only one tile, and that is added to the older sums as floats. */
INLINE void add_tile(const struct block *block, float sums[4],
                     const float tile[4])
{
    UNROLL
    for (uint i = 0; i < 4; i++)
        sums[i] = fma(sums[i], block->rescale[i / 2], tile[i]);
}

/* Round the weights to halves. Two fragments of them lie just as one fragment
 * of a left factor must, so no lane trades any. A column of ones gives their
 * totals, which are then of the very weights that the sums have. */
INLINE void round_weights(struct unit *unit, struct block *block,
                          uint weights[KEYS / 16][4])
{
    const uint ones[2] = {0x3C003C00, 0x3C003C00};
    float totals[4] = {0.0f};
    UNROLL
    for (uint j = 0; j < KEYS / 16; j++) {
        UNROLL
        for (uint i = 0; i < 4; i++) {
            const float *pair = &block->scores[2 * j + i / 2][i % 2 * 2];
            weights[j][i] = two_halves(pair[0], pair[1]);
        }
        mma(unit, totals, weights[j], ones);
    }
    add_tile(block, block->totals, totals);
}

/* The second product: the weights times the values. */
INLINE void add_values(struct unit *unit, struct block blocks[BLOCKS],
                       uint values)
{
    uint weights[BLOCKS][KEYS / 16][4];
    UNROLL
    for (uint b = 0; b < BLOCKS; b++)
        round_weights(unit, &blocks[b], weights[b]);
    UNROLL
    for (uint d = 0; d < DEPTH / 16; d++) {
        float sums[BLOCKS][2][4] = {{{0.0f}}};
        UNROLL
        for (uint j = 0; j < KEYS / 16; j++) {
            uint two[4], at = opaque(place(LANE % 16, 2 * d + LANE / 16));
            load_turned_matrices(unit, two, values + at + 16 * j * ROW_BYTES);
            UNROLL
            for (uint b = 0; b < BLOCKS; b++) {
                mma(unit, sums[b][0], weights[b][j], two);
                mma(unit, sums[b][1], weights[b][j], two + 2);
            }
        }
        UNROLL
        for (uint b = 0; b < BLOCKS; b++) {
            add_tile(&blocks[b], blocks[b].sums[2 * d], sums[b][0]);
            add_tile(&blocks[b], blocks[b].sums[2 * d + 1], sums[b][1]);
        }
    }
}

/* `q` and `out` are taken as pairs of halves. A negative scale's sign goes into
 * the queries, so that the largest score has the largest weight. */
INLINE void begin_block(struct block *block, local uint4 *parking,
                        global const uint *q, uint first_query, uint tokens,
                        float scale)
{
    *block = (struct block){.maximum = {-INFINITY, -INFINITY}};
#if PARKED
    block->queries = parking + get_local_id(0);
#endif
    uint upper = min(first_query + LANE / 4, tokens - 1) * (DEPTH / 2);
    uint lower = min(first_query + LANE / 4 + 8, tokens - 1) * (DEPTH / 2);
    UNROLL
    for (uint d = 0; d < DEPTH / 16; d++) {
        global const uint *pairs = q + 8 * d + LANE % 4;
        block->queries[d * QUERY_STEP] =
            (uint4)(pairs[upper], pairs[lower], pairs[upper + 4],
                    pairs[lower + 4]) ^
            (scale < 0.0f ? 0x80008000 : 0);
    }
}

INLINE void end_block(const struct block *block, global uint *out,
                      uint first_query, uint tokens)
{
    UNROLL
    for (uint row = 0; row < 2; row++) {
        uint query = first_query + LANE / 4 + 8 * row;
        float share = 1.0f / block->totals[2 * row];
        UNROLL
        for (uint d = 0; d < DEPTH / 8; d++) {
            const float *sums = &block->sums[d][2 * row];
            if (query < tokens)
                out[query * (DEPTH / 2) + 4 * d + LANE % 4] =
                    two_halves(sums[0] * share, sums[1] * share);
        }
    }
}

/* A group answers one band of QUERIES queries, of the `bands` in its head. */
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
attend(global const uint *q, ulong q_offset, global const uint4 *k,
       ulong k_offset, global const uint4 *v, ulong v_offset, global uint *out,
       ulong out_offset, uint tokens, uint bands, float scale)
{
    local uint4 memory[(OWN_BYTES + 128 + STAGES * STAGE_BYTES) / 16];
    local uint4 parking[BLOCKS][PARKED ? DEPTH / 16 * GROUP : 1];
    struct unit unit;
    uint stages = opaque((begin_unit(&unit, memory) + 127) / 128 * 128);

    uint group = get_group_id(0);
    ulong head_start = (ulong)(group / bands) * tokens * DEPTH;
    q += (q_offset + head_start) / 2;
    k += (k_offset + head_start) / 8;
    v += (v_offset + head_start) / 8;
    out += (out_offset + head_start) / 2;

    /* Under a mask the last band has the most keys, so it starts first. */
    uint band = bands - 1 - group % bands;
    uint keys_end = CAUSAL ? min(tokens, (band + 1) * QUERIES) : tokens;
    uint first_query = band * QUERIES + WARP * BLOCKS * 16;

    /* For powers of 2. A rate of 0 would make NaN of a masked score. */
    float rate = fabs(scale) * M_LOG2E_F + FLT_MIN;

    fetch(&unit, stages, k, v, 0, keys_end);
    struct block blocks[BLOCKS];
    UNROLL
    for (uint b = 0; b < BLOCKS; b++)
        begin_block(&blocks[b], parking[b], q, first_query + 16 * b, tokens,
                    scale);

#pragma unroll 1
    for (uint tile = 0; tile * KEYS < keys_end; tile++) {
        /* After this, one stage is full and the other is free. */
        WAIT_FOR_COPIES(&unit, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        uint stage = stages + tile % 2 * STAGE_BYTES, next = (tile + 1) * KEYS;
        fetch(&unit, stages + (tile + 1) % 2 * STAGE_BYTES, k, v, next,
              keys_end);

        score(&unit, blocks, stage);
        if (next > (CAUSAL ? band * QUERIES : tokens)) {
            UNROLL
            for (uint b = 0; b < BLOCKS; b++)
                mask(&blocks[b], first_query + 16 * b, tile * KEYS, tokens);
        }
        UNROLL
        for (uint i = 0; i < 2 * BLOCKS; i++)
            weigh(&unit, &blocks[i / 2], i % 2, rate);
        add_values(&unit, blocks, stage + KEYS * ROW_BYTES);
    }

    UNROLL
    for (uint b = 0; b < BLOCKS; b++)
        end_block(&blocks[b], out, first_query + 16 * b, tokens);
    WAIT_FOR_COPIES(&unit, 0); /* the zeros for a tile past the end */
}
