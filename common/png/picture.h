/* PNG files, through libpng. A lesson that uses these has NEEDS = png in its
 * Makefile and includes "png/picture.h". */
#ifndef WORKBOOK_PICTURE_H
#define WORKBOOK_PICTURE_H

#include "workbook.h" /* same_file, to keep an output off its input */

#include <stddef.h>

enum { MAX_PIXELS = 100 * 1000 * 1000 };

/* Four bytes a pixel (red, green, blue, alpha), row after row from the top,
 * with no gaps. Release `pixels` with free. */
struct picture {
    size_t width, height;
    unsigned char *pixels;
};

/* What the device that will get the picture can take. */
struct picture_limits {
    size_t width, height, pixels;
};

/* Read a PNG of any kind. Exit with 1, saying why, if the file is anything
 * else, is damaged, or is larger than MAX_PIXELS or than `limits`. */
struct picture read_picture(const char *path, struct picture_limits limits);

/* Write a PNG, or exit with 1. The file appears whole or not at all, and a
 * failure or Ctrl-C leaves an older file of that name as it was. The new file
 * keeps the older one's permissions, and a read-only one is refused. */
void write_picture(const char *path, struct picture picture);

/* Exit with 1 now if write_picture would refuse `path` after a long job. */
void require_writable(const char *path);

#endif
