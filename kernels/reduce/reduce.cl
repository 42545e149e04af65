/* The sum of an array of T, or with LEAST or GREATEST defined, that element.
 * NOTHING is the result for no elements. Each kernel leaves one result for each
 * of its groups; a second launch, of one group, combines those. */

#ifndef T
#define T float
#define NOTHING 0
#endif
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
typedef JOIN(T, 4) T4;
typedef JOIN(T, 16) T16;

/* These serve for vectors too. A NaN beats nothing, so as long as new values
 * come in as `b`, it is passed over. */
#if defined LEAST
#define beats(b, a) ((b) < (a))
#define beats_or_ties(b, a) ((b) <= (a))
#elif defined GREATEST
#define beats(b, a) ((b) > (a))
#define beats_or_ties(b, a) ((b) >= (a))
#endif
#ifdef beats
#define combine(a, b) (beats(b, a) ? (b) : (a))
#else
#define combine(a, b) ((a) + (b))
#endif

T combine_four(T4 four)
{
    T low = combine(four.x, four.y), high = combine(four.z, four.w);
    return combine(low, high);
}

#ifdef GROUP
/* The GPU's shape. GROUP is a power of two. */

/* The result for this work-item's share of the array. */
T reduce_share(global const T *in, ulong count)
{
    /* An offset can leave up to three values before the first whole vector. */
    size_t head = min(count, (ulong)(-(uintptr_t)in % sizeof(T4) / sizeof(T)));
    global const T4 *vectors = (global const T4 *)(in + head);
    size_t vector_count = (count - head) / 4, stride = get_global_size(0);

    /* Neighbours read neighbouring vectors. Four loads are under way before
     * the first is needed, which hides the wait for memory. */
    size_t i = get_global_id(0);
    T4 a = NOTHING, b = NOTHING;
    for (; i + 3 * stride < vector_count; i += 4 * stride) {
        T4 first = vectors[i], second = vectors[i + stride];
        T4 third = vectors[i + 2 * stride], fourth = vectors[i + 3 * stride];
        a = combine(a, first);
        b = combine(b, second);
        a = combine(a, third);
        b = combine(b, fourth);
    }
    for (; i < vector_count; i += stride)
        a = combine(a, vectors[i]);

    T mine = combine_four(combine(a, b));
    for (i = get_global_id(0); i < head; i += stride)
        mine = combine(mine, in[i]);
    for (i = head + 4 * vector_count + get_global_id(0); i < count; i += stride)
        mine = combine(mine, in[i]);
    return mine;
}

/* The result for the whole group, which only work-item 0 gets. All have read
 * their shares by then, so it may be written over the input. */
T reduce_group(T mine, local T tree[GROUP])
{
    uint me = get_local_id(0);
    tree[me] = mine;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (uint width = GROUP / 2; width > 0; width /= 2) {
        if (me < width)
            tree[me] = combine(tree[me], tree[me + width]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return tree[me];
}

kernel void reduce(global const T *in, ulong count, ulong in_offset,
                   global T *out, ulong out_offset)
{
    local T tree[GROUP];
    T result = reduce_group(reduce_share(in + in_offset, count), tree);
    if (get_local_id(0) == 0)
        out[out_offset + get_group_id(0)] = result;
}

#ifdef NVIDIA
#define WORDS (sizeof(T) / 4)

/* A small job is mostly the cost of its launches. On NVIDIA's driver one will
 * do, because a group may wait for earlier ones. Each posts its result on a
 * board, as in scan.cl, and the last gathers them. */
kernel void reduce_once(global const T *in, ulong count, ulong in_offset,
                        global T *out, ulong out_offset,
                        volatile global ulong *board, uint round)
{
    local T tree[GROUP];
    uint me = get_local_id(0), group = get_group_id(0);
    union {
        T value;
        uint word[WORDS];
    } note = {reduce_group(reduce_share(in + in_offset, count), tree)};
    for (uint i = 0; i < WORDS && me == 0; i++)
        board[group * WORDS + i] = upsample(4 * round, note.word[i]);
    if (group < get_num_groups(0) - 1)
        return;

    barrier(CLK_LOCAL_MEM_FENCE); /* our own note is up before we wait for it */
    T mine = NOTHING;
    for (uint other = me; other <= group; other += GROUP) {
        for (uint i = 0; i < WORDS; i++) {
            ulong both;
            do
                both = board[other * WORDS + i];
            while (both >> 32 != 4 * round);
            note.word[i] = (uint)both;
        }
        mine = combine(mine, note.value);
    }
    T result = reduce_group(mine, tree);
    if (me == 0)
        out[out_offset] = result;
}
#endif
#else
/* Clang warns when a built-in function is given a vector wider than the CPU's
 * registers. That is harmless, as the driver's built-ins suit this CPU. */
#ifdef __has_warning
#if __has_warning("-Wpsabi")
#pragma clang diagnostic ignored "-Wpsabi"
#endif
#endif

/* The CPU's shape. A group is one work-item, which streams through a stretch of
 * its own. */
#define GROUP 1

kernel void reduce(global const T *in, ulong count, ulong in_offset,
                   global T *out, ulong out_offset)
{
    /* Four streams at once keep more of the core's prefetchers busy. */
    in += in_offset;
    size_t me = get_global_id(0), length = count / (64 * get_global_size(0));
    global const T *stretch = in + me * 64 * length;
    T16 a = NOTHING, b = NOTHING, c = NOTHING, d = NOTHING;
    for (size_t i = 0; i < length; i++) {
        a = combine(a, vload16(i, stretch));
        b = combine(b, vload16(i + length, stretch));
        c = combine(c, vload16(i + 2 * length, stretch));
        d = combine(d, vload16(i + 3 * length, stretch));
    }
    a = combine(a, b);
    c = combine(c, d);
    a = combine(a, c);
    T whole = combine_four((T4)(combine_four(a.lo.lo), combine_four(a.lo.hi),
                                combine_four(a.hi.lo), combine_four(a.hi.hi)));

    /* Fewer than 64 values for each work-item are left over. */
    T rest = NOTHING;
    size_t first = 64 * (get_global_size(0) * length + me);
    for (size_t i = first; i < first + 64 && i < count; i++)
        rest = combine(rest, in[i]);
    out[out_offset + me] = combine(whole, rest);
}
#endif

#ifdef beats
struct candidate {
    T value;
    ulong place;
};

/* Of two equal values, the earlier wins. */
void challenge(struct candidate *best, T value, ulong place)
{
    bool wins = beats(value, best->value) |
                ((value == best->value) & (place < best->place));
    best->value = wins ? value : best->value;
    best->place = wins ? place : best->place;
}

#if GROUP == 1
#define LANES 16
#else
#define LANES 4
#endif

/* INDEX is an integer as wide as T, as the choice between vectors needs. */
typedef JOIN(T, LANES) values;
typedef JOIN(INDEX, LANES) indices;

/* Look through whole turns, in each of which a work-item takes a vector. Each
 * lane remembers its best value, and when it came. Going backwards lets one
 * comparison also settle the ties. */
void search(struct candidate *best, global const T *in, ulong first, int turns)
{
    first += LANES * get_local_id(0);
    global const values *vectors = (global const values *)(in + first);
    union {
        values all;
        T each[LANES];
    } leaders = {(values)(NOTHING)};
    union {
        indices all;
        INDEX each[LANES];
    } when = {(indices)(-1)};
#pragma unroll 4
    for (int turn = turns - 1; turn >= 0; turn--) {
        values next = vectors[(size_t)turn * GROUP];
        indices leads = beats_or_ties(next, leaders.all);
        when.all = leads ? (INDEX)turn : when.all;
        leaders.all = leads ? next : leaders.all;
    }
#pragma unroll
    for (uint lane = 0; lane < LANES; lane++)
        if (when.each[lane] >= 0)
            challenge(best, leaders.each[lane],
                      first + (ulong)when.each[lane] * LANES * GROUP + lane);
}

/* The best element of each span, and its place, in either shape. The second
 * launch is given the first one's `places`; the first is given NULL. */
kernel void locate(global const T *in, ulong count, ulong span, ulong in_offset,
                   global const ulong *places, global T *out, ulong out_offset,
                   global ulong *out_places, ulong places_offset)
{
    in += in_offset;
    uint me = get_local_id(0);
    ulong first = min(get_group_id(0) * span, count);
    ulong end = min(first + span, count);
    struct candidate best = {NOTHING, ULONG_MAX};
    if (places) {
#pragma unroll 4
        for (ulong i = first + me; i < end; i += GROUP)
            challenge(&best, in[i], places[i]);
    } else {
        ulong head = -(uintptr_t)(in + first) % sizeof(values) / sizeof(T);
        ulong aligned = min(first + head, end);
        ulong turns = (end - aligned) / (LANES * GROUP);
        search(&best, in, aligned, turns);
        for (ulong i = first + me; i < aligned; i += GROUP)
            challenge(&best, in[i], i);
        for (ulong i = aligned + turns * LANES * GROUP + me; i < end;
             i += GROUP)
            challenge(&best, in[i], i);
    }

    local T tree[GROUP];
    local ulong tree_places[GROUP];
    for (uint width = GROUP / 2; width > 0; width /= 2) {
        if (me >= width && me < 2 * width) {
            tree[me] = best.value;
            tree_places[me] = best.place;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < width)
            challenge(&best, tree[me + width], tree_places[me + width]);
    }
    if (me == 0) {
        out[out_offset + get_group_id(0)] = best.value;
        out_places[places_offset + get_group_id(0)] = best.place;
    }
}
#endif
