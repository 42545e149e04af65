/* The hot plate of lessons 34 and 35, on the host: its exact temperatures after
 * any number of steps, and a picture of it. Just off the plate it is always 0.
 */
#ifndef WORKBOOK_PLATE_H
#define WORKBOOK_PLATE_H

#include "png/picture.h"
#include "workbook.h"

#include <math.h>

/* The share of a difference that flows between neighbours in one step. */
#define RATE 0.2

/* The angle from cell to cell of a sine wave that is 0 just beyond both ends of
 * a row of `cells`, and whose humps are about `hump` cells wide. */
static inline double wave_angle(int cells, int hump)
{
    int humps = 1 + (cells - 1) / hump;
    return 3.14159265358979323846 * humps / (cells + 1);
}

/* Rows `first` to `first + count - 1` after `steps` steps. The plate is a sum
 * of ripples, and a step only multiplies each ripple by a number of its own. */
static inline float *exact_plate(int rows, int columns, int steps, int first,
                                 int count)
{
    enum { RIPPLES = 5 };
    static const int humps[RIPPLES][2] = {
        {3, 4}, {11, 13}, {31, 26}, {59, 73}, {190, 170}};
    float *plate = allocate((size_t)count * (size_t)columns, sizeof *plate);
    double *across = allocate((size_t)columns, sizeof *across);
    for (int i = 0; i < RIPPLES; i++) {
        double a = wave_angle(rows, humps[i][0]);
        double b = wave_angle(columns, humps[i][1]);
        double height =
            0.3 * pow(1 - RATE * (4 - 2 * cos(a) - 2 * cos(b)), steps);
        for (int x = 0; x < columns; x++)
            across[x] = height * sin(b * (x + 1));
        for (int y = 0; y < count; y++) {
            double down = sin(a * (first + y + 1));
            for (int x = 0; x < columns; x++)
                plate[(size_t)y * columns + x] += (float)(down * across[x]);
        }
    }
    free(across);
    return plate;
}

/* Whether `plate` is the exact one, but for a rounding error in each step. */
static inline bool plate_is_right(const float *plate, int rows, int columns,
                                  int steps)
{
    float *exact = exact_plate(rows, columns, steps, 0, rows);
    bool right = close_floats("plate", plate, exact, (size_t)rows * columns,
                              2e-6 + 1e-7 * steps);
    free(exact);
    return right;
}

/* One number that stands for every bit of the plate (the FNV-1a hash). */
static inline void print_checksum(const float *plate, size_t cells, int steps)
{
    const unsigned char *bytes = (const unsigned char *)plate;
    uint32_t sum = 2166136261u;
    for (size_t i = 0; i < cells * sizeof *plate; i++)
        sum = (sum ^ bytes[i]) * 16777619u;
    printf("Checksum after %d steps: %08lx\n", steps, (unsigned long)sum);
}

/* frames/NAME-STEP.png, to free. Exit with 1 if that can't be written. */
static inline char *frame_path(const char *name, int step)
{
    if (!make_folders("frames"))
        die("Can't make the folder frames here. Run from another folder.");
    char *path = format_string("frames/%s-%05d.png", name, step);
    require_writable(path);
    return path;
}

/* Write a frame of the plate's top left corner. Heat is orange, cold is blue,
 * and 0 is black. */
static inline void draw_plate(const float *plate, int rows, int columns,
                              const char *name, int step)
{
    static const float tints[2][3] = {{0.5f, 1.6f, 4}, {4, 1.6f, 0.4f}};
    size_t width = columns < 480 ? columns : 480;
    size_t height = rows < 320 ? rows : 320;
    unsigned char *pixels = allocate(width * height, 4);
    for (size_t i = 0; i < width * height; i++) {
        float heat = plate[i / width * columns + i % width];
        for (int c = 0; c < 3; c++) {
            float light = fminf(1, fabsf(heat) * tints[heat > 0][c]);
            pixels[4 * i + c] = (unsigned char)(255 * light);
        }
        pixels[4 * i + 3] = 255; /* opaque */
    }
    char *path = frame_path(name, step);
    write_picture(path, (struct picture){width, height, pixels});
    printf("Wrote %s\n", path);
    free(path);
    free(pixels);
}

#endif
