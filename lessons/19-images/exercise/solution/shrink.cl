/* Exercise 19: make a thumbnail of half the width and half the height. */

/* Repeating the edge counts each pixel of a cut square equally often. */
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE |
                             CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void shrink(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(out) || at.y >= get_image_height(out))
        return;

    int2 corner = 2 * at;
    float4 sum = 0;
    for (int dy = 0; dy < 2; dy++)
        for (int dx = 0; dx < 2; dx++)
            sum += read_imagef(in, sampler, corner + (int2)(dx, dy));
    write_imagef(out, at, sum / 4);
}
