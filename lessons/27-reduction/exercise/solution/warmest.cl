/* Exercise 27: a reduction that finds a place instead of a sum. */
kernel void warmest(global const float *readings, uint count,
                    global uint *places)
{
    local float value[256];
    local uint place[256];
    uint me = get_local_id(0), i = get_global_id(0);

    /* Padding must never win, as 0 never changes a sum. */
    value[me] = i < count ? readings[i] : -INFINITY;
    place[me] = i;
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Folding mixes the order, so the lower slot may hold the later place. */
    for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
        if (me < width) {
            uint other = me + width;
            bool earlier = place[other] < place[me];
            if (value[other] > value[me] ||
                (value[other] == value[me] && earlier)) {
                value[me] = value[other];
                place[me] = place[other];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        places[get_group_id(0)] = place[0];
}
