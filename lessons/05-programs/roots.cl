/* The host chooses COUNT with a build option. This is the value without one. */
#ifndef COUNT
#define COUNT 1
#endif

kernel void roots(global const float *in, global float *out)
{
    for (int i = 0; i < COUNT; i++)
        out[i] = sqrt(in[i]);
}
