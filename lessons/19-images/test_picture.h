/* A picture to start from. This is plain C, and makes no OpenCL call. */
#ifndef TEST_PICTURE_H
#define TEST_PICTURE_H

#include <math.h>

#include "png/picture.h"
#include "workbook.h"

/* A sun over hills and a chequered field, with specks of dirt on top. */
static inline struct picture test_picture(size_t width, size_t height)
{
    static const int colours[][3] = {{70, 130, 210},
                                     {240, 200, 40},
                                     {30, 100, 50},
                                     {190, 60, 40},
                                     {235, 230, 210}};
    struct picture picture = {width, height, allocate(width * height, 4)};
    for (size_t i = 0; i < width * height; i++) {
        size_t column = i % width, row = i / width;
        double x = (double)column / (double)height;
        double y = (double)row / (double)height;
        int part = hypot(x - 1.1, y - 0.3) < 0.2 ? 1 : 0;
        if (y > 0.5 + 0.1 * sin(7 * x))
            part = y < 0.7 ? 2 : 3 + ((int)(x * 10) + (int)(y * 10)) % 2;
        int speck = random_int(0, 49) == 0 ? -30 : 0;
        for (int c = 0; c < 3; c++)
            picture.pixels[4 * i + c] =
                (unsigned char)(colours[part][c] + speck);
        picture.pixels[4 * i + 3] = 255;
    }
    return picture;
}

#endif
