/* Write sums to C, from the registers in which the tensor cores leave them. */

/* C, from some cell on. */
struct cells {
    global float *first;
    uint ld, rows, columns;
    uint width; /* of the vectors that its alignment allows: 1, 2 or 4 */
    float alpha, beta;
};

/* With a beta of 0, C may hold anything, even NaN. */
INLINE void put_pair(struct cells c, uint row, uint column, float2 sums)
{
    if (row >= c.rows || column >= c.columns)
        return;
    global float *to = c.first + (size_t)row * c.ld + column;
    bool both = column + 1 < c.columns;
    sums *= c.alpha;
    if (c.beta != 0.0f)
        sums += c.beta * (float2)(to[0], to[both]);
    if (both && c.width >= 2) {
        *(global float2 *)to = sums;
    } else {
        to[0] = sums.x;
        if (both)
            to[1] = sums.y;
    }
}

/* A lane has two pairs of each 16 x 8 of its warp's cells, eight rows apart.
 * Those fragments come row by row. */
INLINE void put_pairs(struct cells c, const float *sums)
{
    uint top = WARP_TOP + LANE / 4, left = WARP_LEFT + LANE % 4 * 2;
    UNROLL
    for (uint i = 0; i < SUMS / 2; i++) {
        uint down = i / 2 / (WARP_N / 8) * 16 + i % 2 * 8;
        uint along = i / 2 % (WARP_N / 8) * 8;
        put_pair(c, top + down, left + along,
                 (float2)(sums[2 * i], sums[2 * i + 1]));
    }
}

/* The usual case needs no guards, and half as many stores. Of two fragments
 * side by side, an even lane takes the left one's pair from its neighbour, and
 * gives up the right one's. */
INLINE void put_fours(struct unit *unit, struct cells c, const float *sums)
{
    bool odd = LANE % 2;
    uint left = WARP_LEFT + LANE % 4 / 2 * 4 + odd * 8;
    global float *first = c.first + (size_t)(WARP_TOP + LANE / 4) * c.ld + left;
    UNROLL
    for (uint i = 0; i < SUMS / 4; i++) {
        uint down = i / 2 / (WARP_N / 16) * 16 + i % 2 * 8;
        uint along = i / 2 % (WARP_N / 16) * 16, at = i / 2 * 8 + i % 2 * 2;
        float2 on_left = (float2)(sums[at], sums[at + 1]);
        float2 on_right = (float2)(sums[at + 4], sums[at + 5]);
        float2 traded = odd ? on_left : on_right;
        traded.x = from_partner(unit, traded.x, 1);
        traded.y = from_partner(unit, traded.y, 1);
        float4 four =
            odd ? (float4)(traded, on_right) : (float4)(on_left, traded);
        if (LAYER == 0)
            *(global float4 *)(first + (size_t)down * c.ld + along) =
                c.alpha * four;
    }
}

/* The first layer has the whole sums of the tile. */
INLINE void put(struct unit *unit, struct cells c, const float *sums)
{
    if (c.rows >= TILE_M && c.columns >= TILE_N && c.width == 4 &&
        c.beta == 0.0f)
        put_fours(unit, c, sums);
    else if (LAYER == 0)
        put_pairs(c, sums);
}
