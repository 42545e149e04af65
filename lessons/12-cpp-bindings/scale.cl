/* Work-item i scales element i. Both host programs run this same file. */
kernel void scale(global const float *in, float factor, global float *out)
{
    size_t i = get_global_id(0);
    out[i] = factor * in[i];
}
