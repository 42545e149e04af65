/* Each output is a weighted sum of the 2 * radius + 1 inputs around it. Beyond
 * either end of the array, the end value repeats. */
kernel void smooth_plain(global const float *in, global float *out, int n,
                         constant float *weights, int radius)
{
    int i = get_global_id(0);
    if (i >= n)
        return;

    float sum = 0;
    for (int k = 0; k <= 2 * radius; k++)
        sum += weights[k] * in[clamp(i - radius + k, 0, n - 1)];
    out[i] = sum;
}

/* The same sums, from a copy that the group shares. `tile` has room for one
 * float to each work-item, and for `radius` more on either side. */
kernel void smooth_tiled(global const float *in, global float *out, int n,
                         constant float *weights, int radius, local float *tile)
{
    int i = get_global_id(0);
    int me = get_local_id(0);
    int size = get_local_size(0);

    /* Everyone helps to fill the tile, even those with no output to write. */
    int start = i - me - radius;
    for (int t = me; t < size + 2 * radius; t += size)
        tile[t] = in[clamp(start + t, 0, n - 1)];

    barrier(CLK_LOCAL_MEM_FENCE);

    if (i < n) {
        float sum = 0;
        for (int k = 0; k <= 2 * radius; k++)
            sum += weights[k] * tile[me + k];
        out[i] = sum;
    }
}
