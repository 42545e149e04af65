/* Read CHAINS vectors, multiply and add `steps` times, and write them out. With
 * no steps this is a copy; with many it hardly touches memory. The host defines
 * CHAINS, and VECTOR as the device's own width: float, float8 and so on. */
kernel void work(global const VECTOR *in, global VECTOR *out, float a,
                 int steps)
{
    size_t me = get_global_id(0), stride = get_global_size(0);
    VECTOR x[CHAINS];
#pragma unroll
    for (int c = 0; c < CHAINS; c++)
        x[c] = in[me + c * stride];

#pragma unroll 16
    for (int step = 0; step < steps; step++)
#pragma unroll
        for (int c = 0; c < CHAINS; c++)
            x[c] = x[c] * a + 1.0f;

#pragma unroll
    for (int c = 0; c < CHAINS; c++)
        out[me + c * stride] = x[c];
}
