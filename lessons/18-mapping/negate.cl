/* A kernel can't tell where its buffer lies, or that it is part of another. */
kernel void negate(global int *values)
{
    size_t i = get_global_id(0);
    values[i] = -values[i];
}
