/* Coordinates count pixels, and beyond the edge the nearest pixel repeats. */
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE |
                             CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* Mix a pixel with its eight neighbours, by weights that add up to 16. */
kernel void blur(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(out) || at.y >= get_image_height(out))
        return;

    float4 sum = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            float weight = (2 - dx * dx) * (2 - dy * dy);
            sum += weight * read_imagef(in, sampler, at + (int2)(dx, dy));
        }
    }
    write_imagef(out, at, sum / 16);
}

/* How steeply each colour changes here, in any direction. Alpha is kept. */
kernel void edges(read_only image2d_t in, write_only image2d_t out)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(out) || at.y >= get_image_height(out))
        return;

    float4 across = 0, down = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            float4 pixel = read_imagef(in, sampler, at + (int2)(dx, dy));
            across += (float)(dx * (2 - dy * dy)) * pixel;
            down += (float)(dy * (2 - dx * dx)) * pixel;
        }
    }
    float4 slope = sqrt(across * across + down * down) / 2;
    slope.w = read_imagef(in, sampler, at).w;
    write_imagef(out, at, slope);
}
