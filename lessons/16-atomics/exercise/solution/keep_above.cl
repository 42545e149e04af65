/* Exercise 16: collect the values that are above a threshold. */
kernel void keep_above(global const int *values, uint n, int threshold,
                       global int *kept, uint room, global uint *found)
{
    size_t i = get_global_id(0);
    if (i < n && values[i] > threshold) {
        /* The old value is a ticket that no other work-item can get. */
        uint place = atomic_inc(found);
        if (place < room)
            kept[place] = values[i];
    }
}
