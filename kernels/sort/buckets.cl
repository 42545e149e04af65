/* A short sort on a CPU starts with the top byte. That leaves a bucket of keys
 * for each digit, which fits in the cache, and one work-item finishes it.
 *
 * One more pass usually leaves every key within a few places of its own. Then
 * comparing it with its neighbours, a vector of keys at a time, finds that
 * place. A bucket for which that fails takes a pass for each other byte. */

#define MOST_BITS 11 /* in the digit of that one pass */
#define REACH 32     /* neighbours are always nearer than this */
#define CHUNK 256    /* the keys that are compared before they are moved */
typedef JOIN(KEY, 16) KEY16;

INLINE void move_item(struct side from, uint i, struct side to, uint place)
{
    item it = load_item(from.keys, from.values, i);
    store_item(it, to.keys, to.values, place);
}

/* Turn counts into starts, eight at a time, and return the largest count. */
INLINE uint scan_bins(uint *bins, uint count)
{
    uint8 start = 0, most = 0;
    for (uint i = 0; i < count / 8; i++) {
        uint8 counts = vload8(i, bins), sums = scan_eight(counts);
        vstore8(start + sums - counts, i, bins);
        start += sums.s7;
        most = max(most, counts);
    }
    uint4 four = max(most.lo, most.hi);
    return max(max(four.x, four.y), max(four.z, four.w));
}

/* Sort by the bits that follow the top byte: enough to leave two to four keys
 * for each digit. Return the most keys that share one. If that is above REACH,
 * nothing has moved. */
INLINE uint sort_roughly(struct side from, struct side to, uint length,
                         KEY invert)
{
    uint bits = min(32 - clz(length / 4), (uint)MOST_BITS);
    uint shift = 8 * sizeof(KEY) - 8 - bits, mask = (1 << bits) - 1;
    if (length >> bits > REACH / 4)
        return length;
    uint next[1 << MOST_BITS];
    for (uint digit = 0; digit <= mask; digit++)
        next[digit] = 0;
#pragma unroll 4
    for (uint i = 0; i < length; i++)
        next[(rising(from.keys[i]) ^ invert) >> shift & mask]++;
    uint most = scan_bins(next, mask + 1);
    if (most > REACH)
        return most;
#pragma unroll 4
    for (uint i = 0; i < length; i++)
        move_item(from, i, to,
                  next[(rising(from.keys[i]) ^ invert) >> shift & mask]++);
    return most;
}

/* Sort keys that are out of order only with others nearer than `reach`. A key
 * moves on a place for each later key that is less, and back for each earlier
 * key that is greater. So equal keys keep their order. */
INLINE void sort_by_neighbours(struct side from, struct side to, int length,
                               KEY invert, int reach)
{
    for (int first = 0; first < length; first += CHUNK) {
        /* Beyond the bucket's ends, put keys that nothing passes. */
        KEY padded[REACH + CHUNK + REACH + 16], *keys = padded + REACH;
        int count = min(length - first, CHUNK);
        int end = min(length - first, CHUNK + REACH);
        for (int i = -REACH; i < 0; i++)
            keys[i] = 0;
        for (int i = first > 0 ? -REACH : 0; i < end; i++)
            keys[i] = rising(from.keys[first + i]) ^ invert;
        for (int i = end; i < count + REACH + 16; i++)
            keys[i] = ~(KEY)0;

        int moves[CHUNK];
        for (int i = 0; i < count; i += 16) {
            KEY16 mine = vload16(0, keys + i), move = 0;
            for (int away = 1; away < reach; away++) {
                move = vload16(0, keys + i + away) < mine ? move + 1 : move;
                move = vload16(0, keys + i - away) > mine ? move - 1 : move;
            }
            vstore16(convert_int16(move), 0, moves + i);
        }
#pragma unroll 4
        for (int i = 0; i < count; i++)
            move_item(from, first + i, to, first + i + moves[i]);
    }
}

/* Sort by each byte but the top one, there and back, and return whether the
 * keys end in `to`. A byte that is the same in all of them needs no pass. */
INLINE bool sort_by_bytes(struct side from, struct side to, uint length,
                          uint flip)
{
    enum { PASSES = sizeof(KEY) - 1 };
    uint bins[PASSES][DIGITS] = {{0}};
    for (uint i = 0; i < length; i++)
#pragma unroll
        for (uint pass = 0; pass < PASSES; pass++)
            bins[pass][digit_of(from.keys[i], 8 * pass, flip)]++;
    bool swapped = false;
#pragma unroll
    for (uint pass = 0; pass < PASSES; pass++) {
        uint *next = bins[pass];
        if (scan_bins(next, DIGITS) == length)
            continue;
        move_by_digit(from, to, length, 8 * pass, flip, next, next);
        struct side written = to;
        to = from;
        from = written;
        swapped = !swapped;
    }
    return swapped;
}

kernel void sort_buckets(global KEY *in, uint count, uint spans, uint flip,
                         global const uint *table, global KEY *out,
                         ulong out_offset, global VALUE *values,
                         global VALUE *values_out, ulong values_out_offset)
{
    uint digit = get_global_id(0), first = table[digit * spans];
    uint end = digit < DIGITS - 1 ? table[(digit + 1) * spans] : count;
    uint length = end - first;
    struct side scratch = {in + first, values + first};
    struct side result = {out + out_offset + first,
                          values_out + values_out_offset + first};
    KEY invert = flip ? ~(KEY)0 : 0;
    if (length <= REACH) {
        sort_by_neighbours(scratch, result, length, invert, length);
        return;
    }
    uint most = sort_roughly(scratch, result, length, invert);
    if (most <= REACH)
        sort_by_neighbours(result, scratch, length, invert, most);
    else if (sort_by_bytes(scratch, result, length, flip))
        return;
    for (uint i = 0; i < length; i++)
        move_item(scratch, i, result, i);
}
