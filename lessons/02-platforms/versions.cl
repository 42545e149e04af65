/* The driver's compiler defines these two macros, as a C compiler defines
 * __STDC_VERSION__. Both spell 1.2 as 120. */
kernel void versions(global int *out)
{
    out[0] = __OPENCL_C_VERSION__; /* the language being compiled */
    out[1] = __OPENCL_VERSION__;   /* the device being compiled for */
}
