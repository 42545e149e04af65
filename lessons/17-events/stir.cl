/* Step a random number generator on from each value. More rounds take more
 * time, and move no more bytes. */
kernel void stir(global uint *values, uint n, uint rounds)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    uint x = values[i];
    for (uint turn = 0; turn < rounds; turn++)
        x = x * 1664525u + 1013904223u;
    values[i] = x;
}
