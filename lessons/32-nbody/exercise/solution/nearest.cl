/* Exercise 32: how crowded is each star's neighbourhood? */
kernel void nearest(global const float4 *bodies, global float *gaps, uint count)
{
    local float4 tile[256];
    uint i = get_global_id(0), size = get_local_size(0), me = get_local_id(0);
    float3 here = bodies[min(i, count - 1)].xyz;
    float least = INFINITY;
    for (uint first = 0; first < count; first += size) {
        tile[me] = first + me < count ? bodies[first + me] : (float4)0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < size; k++) {
            /* Neither the body itself nor the padding is a neighbour. */
            float3 d = tile[k].xyz - here;
            if (first + k != i && first + k < count)
                least = fmin(least, dot(d, d));
        }
        barrier(CLK_LOCAL_MEM_FENCE); /* before the tile is overwritten */
    }
    if (i < count)
        gaps[i] = sqrt(least);
}
