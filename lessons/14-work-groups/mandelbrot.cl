/* Each work-item follows one pixel's point, and stores how many steps it takes
 * to leave the circle of radius 2, or `limit` if it has not left by then. */
kernel void mandelbrot(global uint *steps, uint width, uint height,
                       float pixel_size, uint limit)
{
    size_t column = get_global_id(0);
    size_t row = get_global_id(1);
    if (column >= width || row >= height)
        return;

    /* The middle of the picture is the point (-0.75, 0). */
    float cx = (column - 0.5f * width) * pixel_size - 0.75f;
    float cy = (row - 0.5f * height) * pixel_size;
    float x = 0, y = 0;
    uint step = 0;
    while (step < limit && x * x + y * y <= 4) {
        float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
        step++;
    }
    steps[row * width + column] = step;
}
