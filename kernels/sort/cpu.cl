/* The CPU's shape of a pass. One work-item takes its keys in order, and the
 * cache gathers the writes for each digit into whole lines. */

/* A core can't foresee 256 streams of writes, so ask for each one's next line.
 * The standard's prefetch does nothing on PoCL, which compiles with Clang. */
#if defined __clang__ && defined __x86_64__
#define expect_write(at) __builtin_prefetch((char *)(uintptr_t)(at) + 64, 1)
#else
#define expect_write(at)
#endif

/* One of the two copies of the array, from some place on. */
struct side {
    global KEY *keys;
    global VALUE *values;
};

#ifdef BATCH
/* If digits are equally common, as in the numbers from 0 to n, their streams
 * are evenly spaced. Most then fall in a few sets of the cache, and push each
 * other out. That would make the sort up to ten times slower. */
INLINE bool is_evenly_spaced(const uint starts[DIGITS])
{
    uint streams = 0, even = 0;
    for (uint digit = 2; digit < DIGITS; digit++) {
        uint gap = starts[digit] - starts[digit - 1];
        streams += gap >= BATCH;
        even += gap >= BATCH && gap == starts[digit - 1] - starts[digit - 2];
    }
    return even >= 4 && even > streams / 2;
}

/* So such keys are gathered, and each digit's are written BATCH at a time. */
INLINE void move_in_batches(struct side from, struct side to, uint length,
                            uint shift, uint flip, uint next[DIGITS])
{
    item batches[DIGITS][BATCH];
    uint counts[DIGITS] = {0};
    for (uint i = 0; i < length; i++) {
        item it = load_item(from.keys, from.values, i);
        uint digit = digit_of(it.key, shift, flip);
        batches[digit][counts[digit]++] = it;
        if (counts[digit] < BATCH)
            continue;
        size_t place = next[digit];
#pragma unroll
        for (uint j = 0; j < BATCH; j++)
            to.keys[place + j] = batches[digit][j].key;
#ifdef PAIRS
#pragma unroll
        for (uint j = 0; j < BATCH; j++)
            to.values[place + j] = batches[digit][j].value;
#endif
        next[digit] += BATCH;
        counts[digit] = 0;
    }
    for (uint digit = 0; digit < DIGITS; digit++)
        for (uint j = 0; j < counts[digit]; j++)
            store_item(batches[digit][j], to.keys, to.values, next[digit] + j);
}
#endif

/* Move each item to the `next` place for its digit. `starts` has the first
 * places of the whole pass. */
INLINE void move_by_digit(struct side from, struct side to, uint length,
                          uint shift, uint flip, const uint starts[DIGITS],
                          uint next[DIGITS])
{
#ifdef BATCH
    if (is_evenly_spaced(starts)) {
        move_in_batches(from, to, length, shift, flip, next);
        return;
    }
#endif
#pragma unroll 4
    for (uint i = 0; i < length; i++) {
        item it = load_item(from.keys, from.values, i);
        uint place = next[digit_of(it.key, shift, flip)]++;
        store_item(it, to.keys, to.values, place);
        expect_write(to.keys + place);
#ifdef PAIRS
        expect_write(to.values + place);
#endif
    }
}

kernel void count_digits(global const KEY *in, ulong count, uint span,
                         ulong in_offset, uint shift, uint flip,
                         global uint *table)
{
    uint length = span_length(count, span), bins[DIGITS] = {0};
    in += in_offset + span_first(span);
    for (uint i = 0; i < length; i++)
        bins[digit_of(in[i], shift, flip)]++;
    for (uint digit = 0; digit < DIGITS; digit++)
        table[entry(digit)] = bins[digit];
}

kernel void scatter(global KEY *in, ulong count, uint span, ulong in_offset,
                    uint shift, uint flip, global const uint *table,
                    global KEY *out, ulong out_offset, global VALUE *values,
                    ulong values_offset, global VALUE *values_out,
                    ulong values_out_offset)
{
    struct side from = {in + in_offset + span_first(span),
                        values + values_offset + span_first(span)};
    struct side to = {out + out_offset, values_out + values_out_offset};
    uint starts[DIGITS], next[DIGITS];
    for (uint digit = 0; digit < DIGITS; digit++) {
        starts[digit] = table[digit * get_num_groups(0)];
        next[digit] = table[entry(digit)];
    }
    move_by_digit(from, to, span_length(count, span), shift, flip, starts,
                  next);
}
