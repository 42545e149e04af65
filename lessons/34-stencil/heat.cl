/* Heat flows in a plate of `rows` x `columns` cells. Just off the plate it is
 * always 0. The host defines RATE, STRIP, TILE_WIDTH and TILE_HEIGHT. */

/* Round every operation by itself, so that all kernels give the same bits. */
#pragma OPENCL FP_CONTRACT OFF

/* A cell's next temperature, from its own and its four neighbours'. */
float flow(float here, float left, float right, float up, float down)
{
    return here + RATE * ((left + right) + (up + down) - 4 * here);
}

bool on_plate(int rows, int columns, int y, int x)
{
    return y >= 0 && y < rows && x >= 0 && x < columns;
}

float cell(global const float *plate, int rows, int columns, int y, int x)
{
    return on_plate(rows, columns, y, x) ? plate[y * columns + x] : 0;
}
#define AT(y, x) cell(in, rows, columns, y, x)

/* One step, with a work-item for each cell. */
kernel void cells(global const float *in, global float *out, int rows,
                  int columns)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (y < rows && x < columns)
        out[y * columns + x] = flow(AT(y, x), AT(y, x - 1), AT(y, x + 1),
                                    AT(y - 1, x), AT(y + 1, x));
}

/* One step, with a work-item for STRIP cells, one below another. */
kernel void strips(global const float *in, global float *out, int rows,
                   int columns)
{
    int x = get_global_id(0), top = get_global_id(1) * STRIP;
    float column[STRIP + 2], left[STRIP], right[STRIP];
#pragma unroll
    for (int i = 0; i < STRIP + 2; i++)
        column[i] = AT(top + i - 1, x);
#pragma unroll
    for (int i = 0; i < STRIP; i++) {
        left[i] = AT(top + i, x - 1);
        right[i] = AT(top + i, x + 1);
    }
#pragma unroll
    for (int i = 0; i < STRIP; i++)
        if (top + i < rows && x < columns)
            out[(top + i) * columns + x] = flow(
                column[i + 1], left[i], right[i], column[i], column[i + 2]);
}

/* Several steps in a tile, whose halo is as deep as there are steps. Each row
 * of work-items has a band of the tile's rows. */
kernel void tiles(global const float *in, global float *out, int rows,
                  int columns, int steps)
{
    local float tile[2][TILE_HEIGHT][TILE_WIDTH];

    /* Where the tile's corner lies on the plate, and where our band starts. */
    int left = (int)get_group_id(0) * (TILE_WIDTH - 2 * steps) - steps;
    int top = (int)get_group_id(1) * (TILE_HEIGHT - 2 * steps) - steps;
    int band_height = TILE_HEIGHT / (int)get_local_size(1);
    int band_top = get_local_id(1) * band_height;
    int local_x = get_local_id(0), stride = get_local_size(0);

    for (int x = local_x; x < TILE_WIDTH; x += stride)
#pragma unroll 4
        for (int y = band_top; y < band_top + band_height; y++)
            tile[0][y][x] = AT(top + y, left + x);

    for (int step = 1; step <= steps; step++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int now = step % 2, old = 1 - now;

        /* Each step leaves out one more ring of the halo. */
        int from = max(band_top, step);
        int to = min(band_top + band_height, TILE_HEIGHT - step);
        for (int x = local_x; x < TILE_WIDTH - step; x += stride) {
            if (x < step || from >= to)
                continue;
            float up = tile[old][from - 1][x];
            float here = tile[old][from][x];
            for (int y = from; y < to; y++) {
                float down = tile[old][y + 1][x];
                float next = flow(here, tile[old][y][x - 1],
                                  tile[old][y][x + 1], up, down);
                bool inside = on_plate(rows, columns, top + y, left + x);
                if (step < steps)
                    tile[now][y][x] = inside ? next : 0;
                else if (inside)
                    out[(top + y) * columns + left + x] = next;
                up = here;
                here = down;
            }
        }
    }
}

void edge_cell(global const float *in, global float *out, int rows, int columns,
               int y, int x)
{
    out[y * columns + x] =
        flow(AT(y, x), AT(y, x - 1), AT(y, x + 1), AT(y - 1, x), AT(y + 1, x));
}

/* One step on a CPU, with a work-item for each row. */
kernel void whole_rows(global const float *restrict in,
                       global float *restrict out, int rows, int columns)
{
    int y = get_global_id(1);
    if (y == 0 || y == rows - 1) {
        for (int x = 0; x < columns; x++)
            edge_cell(in, out, rows, columns, y, x);
    } else if (y < rows) {
        /* No tests here. That gets the row's two ends wrong, so redo them. */
        for (int i = y * columns; i < (y + 1) * columns; i++)
            out[i] = flow(in[i], in[i - 1], in[i + 1], in[i - columns],
                          in[i + columns]);
        edge_cell(in, out, rows, columns, y, 0);
        edge_cell(in, out, rows, columns, y, columns - 1);
    }
}
