/* Exercise 29: sort floats with a sort that knows only uints. */
#define TOP_BIT 0x80000000u

/* Setting the top bit lifts the positive floats above the negative ones. Among
 * those, larger bits mean a smaller float, so flipping all reverses them. */
kernel void to_keys(global const float *values, uint count, global uint *keys)
{
    size_t i = get_global_id(0);
    if (i >= count)
        return;
    uint bits = as_uint(values[i]);
    keys[i] = bits & TOP_BIT ? ~bits : bits ^ TOP_BIT;
}

/* In a key, the top bit is 1 for a float that was positive. */
kernel void from_keys(global const uint *keys, uint count, global float *values)
{
    size_t i = get_global_id(0);
    if (i >= count)
        return;
    uint key = keys[i];
    values[i] = as_float(key & TOP_BIT ? key ^ TOP_BIT : ~key);
}
