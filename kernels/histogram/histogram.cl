/* The histogram of an array of bytes. Each group counts one span in bins of its
 * own, and adds those to `bins`, which start at zero. */

#define BINS 256

#ifdef GROUP
/* The GPU's shape. A span is a multiple of 16.
 *
 * Work-items that meet at one bin, or in one bank of local memory, take turns.
 * So each bin has several copies side by side, and neighbours use different
 * ones. That keeps them apart whatever the bytes are. */
#define COPIES ((GROUP + 15) / 16)

void count_word(local uint *my_copy, uint word)
{
    atomic_inc(&my_copy[(word & 255) * COPIES]);
    atomic_inc(&my_copy[(word >> 8 & 255) * COPIES]);
    atomic_inc(&my_copy[(word >> 16 & 255) * COPIES]);
    atomic_inc(&my_copy[(word >> 24) * COPIES]);
}

kernel void histogram(global const uchar *in, ulong count, uint span,
                      global uint *bins)
{
    local uint copies[BINS * COPIES];
    uint me = get_local_id(0);
    size_t first = get_group_id(0) * span;
    uint length = min(count - first, (ulong)span);
    in += first;
    for (uint i = me; i < BINS * COPIES; i += GROUP)
        copies[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    local uint *my_copy = copies + me % COPIES;
    for (uint i = me; i < length / 16; i += GROUP) {
        uint4 words = ((global const uint4 *)in)[i];
        count_word(my_copy, words.x);
        count_word(my_copy, words.y);
        count_word(my_copy, words.z);
        count_word(my_copy, words.w);
    }
    for (uint i = length / 16 * 16 + me; i < length; i += GROUP)
        atomic_inc(&my_copy[in[i] * COPIES]);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Neighbours start at different copies, and so in different banks. */
    for (uint bin = me; bin < BINS; bin += GROUP) {
        uint sum = 0;
        for (uint copy = 0; copy < COPIES; copy++)
            sum += copies[bin * COPIES + (bin + copy) % COPIES];
        atomic_add(&bins[bin], sum);
    }
}
#else
/* The CPU's shape. One work-item needs no atomics for bins of its own. It still
 * keeps four copies: in a run of equal bytes, each count in a single copy would
 * have to wait for the one before. */
kernel void histogram(global const uchar *in, ulong count, uint span,
                      global uint *bins)
{
    size_t first = get_group_id(0) * span;
    uint length = min(count - first, (ulong)span);
    in += first;
    uint copies[4][BINS] = {{0}};
    for (uint i = 0; i < length / 4; i++) {
        uint word = ((global const uint *)in)[i];
        copies[0][word & 255]++;
        copies[1][word >> 8 & 255]++;
        copies[2][word >> 16 & 255]++;
        copies[3][word >> 24]++;
    }
    for (uint i = length / 4 * 4; i < length; i++)
        copies[0][in[i]]++;

    for (uint bin = 0; bin < BINS; bin++)
        atomic_add(&bins[bin], copies[0][bin] + copies[1][bin] +
                                   copies[2][bin] + copies[3][bin]);
}
#endif
