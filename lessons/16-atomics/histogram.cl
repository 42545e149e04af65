/* Three ways to add to `bins` how often each value occurs in `bytes`. */
#define BINS 256

/* Wrong on purpose: two work-items can update one bin at the same time. */
kernel void count_racy(global const uchar *bytes, uint n, global uint *bins)
{
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        bins[bytes[i]] += 1;
}

/* Right: nothing can come between an atomic's read and its write. */
kernel void count_global(global const uchar *bytes, uint n, global uint *bins)
{
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[bytes[i]]);
}

/* Right, with less queueing: each group counts into bins of its own, and adds
 * them to the shared ones at the end. */
kernel void count_local(global const uchar *bytes, uint n, global uint *bins)
{
    local uint ours[BINS];
    for (size_t b = get_local_id(0); b < BINS; b += get_local_size(0))
        ours[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&ours[bytes[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (size_t b = get_local_id(0); b < BINS; b += get_local_size(0))
        atomic_add(&bins[b], ours[b]);
}
