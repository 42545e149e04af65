/* An ordinary function. Kernels can call it, but the host can't. */
float number_at(size_t place)
{
    return 3.0f + place;
}

/* One work-item stores all three numbers. */
kernel void store_three(global float *out)
{
    out[0] = 3.0f;
    out[1] = 4.0f;
    out[2] = 5.0f;
}

/* Each work-item stores one number, in the place that its id names. */
kernel void store_mine(global float *out)
{
    size_t i = get_global_id(0);
    out[i] = number_at(i);
}
