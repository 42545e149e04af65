/* Draw the bodies from above, as points of light. */
#ifndef DRAW_H
#define DRAW_H

#include "png/picture.h"
#include "workbook.h"

#include <errno.h>
#include <math.h>

enum { FRAME_WIDTH = 480, FRAME_HEIGHT = 320, PIXELS_PER_UNIT = 56 };
enum { STEPS_PER_FRAME = 40 };

/* Write frames/STEP.png, with one galaxy blue and the other amber, and say so:
 * that line is the progress report of a long run. */
static void draw_frame(const cl_float4 *bodies, size_t count, int step,
                       int steps)
{
    static const float colours[2][3] = {{0.3f, 0.55f, 1}, {1, 0.6f, 0.25f}};
    struct picture picture = {FRAME_WIDTH, FRAME_HEIGHT, NULL};
    size_t size = 4 * picture.width * picture.height;
    float *light = allocate(size, sizeof *light);
    float glow = 130 / sqrtf((float)count); /* many stars are faint ones */
    for (size_t i = 0; i < count; i++) {
        float x = FRAME_WIDTH / 2.0f + PIXELS_PER_UNIT * bodies[i].s[0];
        float y = FRAME_HEIGHT / 2.0f - PIXELS_PER_UNIT * bodies[i].s[1];
        if (x >= 0 && x < FRAME_WIDTH && y >= 0 && y < FRAME_HEIGHT)
            for (size_t c = 0; c < 3; c++)
                light[4 * ((size_t)y * FRAME_WIDTH + (size_t)x) + c] +=
                    glow * colours[i % 2][c];
    }

    /* However much light falls on a pixel, it can only approach white. */
    picture.pixels = allocate(size, 1);
    for (size_t i = 0; i < size; i++)
        picture.pixels[i] =
            i % 4 == 3 ? 255 : (unsigned char)(255 * light[i] / (1 + light[i]));
    if (!make_folders("frames"))
        die("Can't make the folder frames: %s.", strerror(errno));
    char *path = format_string("frames/%05d.png", step);
    write_picture(path, picture);
    printf("Step %5d of %d: %s\n", step, steps, path);
    fflush(stdout);
    free(path);
    free(picture.pixels);
    free(light);
}

#endif
