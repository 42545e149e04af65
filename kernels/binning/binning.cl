/* The histogram of numbers over a range, in either shape. Each group counts one
 * span, and adds to `bins`, which start at zero. The build options are:
 *
 *   STORED     the elements' type; ushort if HALVES is defined
 *   T          the same, or int or float if that is narrower
 *   DISTANCE   a type that holds the difference of two Ts
 *   REAL       float or double
 *   ROOM       how many counters a group keeps in local memory */

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
typedef JOIN(STORED, 4) STORED4;

/* A byte has so few values that each gets a counter. Their bins are found at
 * the end, once for each value. */
#define BY_VALUE (sizeof(STORED) == 1)

T widen(STORED element)
{
#ifdef HALVES
    return vload_half(0, (const half *)&element);
#else
    return element;
#endif
}

#ifdef GROUP
#define count_one(counter) atomic_inc(counter)
#else /* the CPU's shape, where a group is one work-item */
#define GROUP 1
#define count_one(counter) (++*(counter))
#endif

/* `edges` has the least value of each bin. (x - low) * scale is the bin of x,
 * but rounding can move that by as much as `margin`. */
struct range {
    T low, high;
    REAL scale;
    float margin;
    uint bin_count;
    global const T *edges;
};

bool is_within(T x, const struct range *range)
{
    return x >= range->low && x <= range->high;
}

/* Arithmetic nearly always leaves one bin to choose from. Next to an edge it
 * leaves more, and the table decides. A NaN for `place` leaves them all. */
uint bin_of(T x, const struct range *range)
{
    float place = (REAL)((DISTANCE)x - (DISTANCE)range->low) * range->scale;
    uint first = fmax(place - range->margin, 0.0f);
    uint last =
        min((uint)fmin(place + range->margin, 0x1p31f), range->bin_count - 1);
    while (first < last) {
        uint middle = (first + last + 1) / 2;
        if (range->edges[middle] <= x)
            first = middle;
        else
            last = middle - 1;
    }
    return last;
}

/* As in histogram.cl, each bin has several `copies` side by side, to keep
 * neighbours apart. With no room for even one, count in `bins` itself. */
void count_value(STORED element, const struct range *range, uint copies,
                 local uint *my_copy, global uint *bins)
{
    T x = widen(element);
    if (BY_VALUE) {
        count_one(&my_copy[(uchar)element * copies]);
    } else if (is_within(x, range)) {
        uint bin = bin_of(x, range);
        if (copies > 0)
            count_one(&my_copy[bin * copies]);
        else
            atomic_inc(&bins[bin]);
    }
}

#define COUNT(x) count_value(x, &range, copies, my_copy, bins)
#define COUNT_FOUR(v) (COUNT((v).x), COUNT((v).y), COUNT((v).z), COUNT((v).w))

/* `copies` is a power of two, or 0. */
kernel void count_bins(global const STORED *in, ulong count, uint span,
                       ulong in_offset, T low, T high, REAL scale, float margin,
                       global const T *edges, uint bin_count, uint copies,
                       global uint *bins, ulong bins_offset)
{
    local uint counters[ROOM];
    struct range range = {low, high, scale, margin, bin_count, edges};
    uint me = get_local_id(0);
    size_t first = get_group_id(0) * span;
    uint length = min(count - first, (ulong)span);
    in += in_offset + first;
    bins += bins_offset;
    uint used = BY_VALUE ? 256 : bin_count;
    for (uint i = me; i < used * copies; i += GROUP)
        counters[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    /* An offset can leave up to three values before the first whole vector.
     * Four loads are then under way at once, which hides the wait for memory.
     */
    local uint *my_copy = counters + (copies > 0 ? me % copies : 0);
    uint head =
        min(length, (uint)(-(uintptr_t)in % sizeof(STORED4) / sizeof *in));
    uint rounds = (length - head) / (16 * GROUP);
    global const STORED4 *vectors = (global const STORED4 *)(in + head) + me;
    for (uint i = 0; i < rounds; i++, vectors += 4 * GROUP) {
        STORED4 a = vectors[0], b = vectors[GROUP];
        STORED4 c = vectors[2 * GROUP], d = vectors[3 * GROUP];
        COUNT_FOUR(a);
        COUNT_FOUR(b);
        COUNT_FOUR(c);
        COUNT_FOUR(d);
    }
    for (uint i = me; i < head; i += GROUP)
        COUNT(in[i]);
    for (uint i = head + 16 * GROUP * rounds + me; i < length; i += GROUP)
        COUNT(in[i]);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Neighbours start at different copies, and so in different banks. */
    for (uint i = me; copies > 0 && i < used; i += GROUP) {
        uint sum = 0;
        for (uint copy = 0; copy < copies; copy++)
            sum += counters[i * copies + ((i + copy) & (copies - 1))];
        if (sum == 0)
            continue;
        if (!BY_VALUE)
            atomic_add(&bins[i], sum);
        else if (is_within(widen(i), &range))
            atomic_add(&bins[bin_of(widen(i), &range)], sum);
    }
}
