kernel void blend(global const float *a, global const float *b, float weight,
                  global float *out)
{
    size_t i = get_global_id(0);
    out[i] = a[i] + weight * (b[i] - a[i]);
}
