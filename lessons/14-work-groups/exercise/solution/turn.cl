/* Exercise 14: turn a picture a quarter turn clockwise. */
kernel void turn(global const int *in, global int *out, uint width, uint height)
{
    size_t column = get_global_id(0);
    size_t row = get_global_id(1);
    if (column >= width || row >= height)
        return;

    /* The top row becomes the last column. A row of `out` is `height` long. */
    size_t new_row = column;
    size_t new_column = height - 1 - row;
    out[new_row * height + new_column] = in[row * width + column];
}
