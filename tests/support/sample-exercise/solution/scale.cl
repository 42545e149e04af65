/* Set y[i] to factor * x[i] for each i below n. */
kernel void scale(global const float *x, float factor, global float *y, uint n)
{
    size_t i = get_global_id(0);
    if (i < n)
        y[i] = factor * x[i];
}
