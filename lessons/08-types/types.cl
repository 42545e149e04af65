/* The host declares its twin, field for field. */
struct particle {
    char charge;
    float mass;
    float4 position;
};

kernel void take_struct(struct particle p, global float *out)
{
    out[0] = p.charge;
    out[1] = p.mass;
    out[2] = p.position.x;
    out[3] = p.position.w;
    out[4] = sizeof p;
}

kernel void take_global(global const float *in, global float *out)
{
    for (int i = 0; i < 16; i++)
        out[i] = 0.5f * in[i];
}

kernel void take_constant(constant float *in, global float *out)
{
    for (int i = 0; i < 16; i++)
        out[i] = 0.5f * in[i];
}

/* `scratch` arrives holding junk, and is gone when the kernel ends. */
kernel void take_local(local int *scratch, global int *out)
{
    for (int i = 0; i < 4; i++)
        scratch[i] = i * i;
    for (int i = 0; i < 4; i++)
        out[i] = scratch[3 - i];
}

#ifdef __IMAGE_SUPPORT__
/* Read far beyond the image's right edge. The sampler says what is there. */
kernel void take_sampler(sampler_t sampler, global float4 *out,
                         read_only image2d_t image)
{
    *out = read_imagef(image, sampler, (int2)(99, 0));
}
#endif

/* A kernel for each type of number. Halving gives the right bytes only if the
 * argument arrived whole and was taken for the right type. */
#define HALVE(type, result)                                                    \
    kernel void take_##type(type x, global type *out)                          \
    {                                                                          \
        *out = result;                                                         \
    }

HALVE(char, x / 2)
HALVE(uchar, x / 2)
HALVE(short, x / 2)
HALVE(ushort, x / 2)
HALVE(int, x / 2)
HALVE(uint, x / 2)
HALVE(long, x / 2)
HALVE(ulong, x / 2)
HALVE(float, 0.5f * x)
HALVE(float2, 0.5f * x)
HALVE(float3, 0.5f * x)
HALVE(float4, 0.5f * x)
HALVE(float8, 0.5f * x)
HALVE(float16, 0.5f * x)

/* Without this guard the whole file fails to build where there is no double. */
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
HALVE(double, 0.5 * x)
#endif
