#include "picture.h"

#include "workbook.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct output {
    const char *path; /* as the caller gave it */
    char *target;     /* with links followed */
    char *draft;      /* written first and then renamed; NULL for a pipe */
};

NO_RETURN static void give_up(const struct output *output, const char *why)
{
    if (output->draft)
        remove(output->draft);
    die("Can't write %s: %s.", output->path, why);
}

static void on_error(png_structp png, png_const_charp message)
{
    give_up(png_get_error_ptr(png), message);
}

/* Ours, since on Windows libpng's C library may not know our FILE. */
static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    if (fwrite(bytes, 1, count, png_get_io_ptr(png)) != count)
        png_error(png, strerror(errno));
}

static FILE *open_output(const char *name, const struct output *output)
{
    FILE *file = fopen(name, "wb");
    if (!file)
        give_up(output, strerror(errno));
    return file;
}

/* Write the picture and close the file. */
static void encode(FILE *file, struct picture picture, struct output *output)
{
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, output, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info)
        give_up(output, "out of host memory");
    png_set_write_fn(png, file, write_bytes, /*flush*/ NULL);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_compression_level(png, 3); /* a little larger, and much sooner */
    png_set_IHDR(png, info, (png_uint_32)picture.width,
                 (png_uint_32)picture.height, 8, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (size_t y = 0; y < picture.height; y++)
        png_write_row(png, picture.pixels + y * picture.width * 4);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    if (fclose(file) != 0)
        give_up(output, strerror(errno));
}

/* Whether `path` is a pipe or a device, which is written without a draft. */
static bool is_stream(const struct output *output)
{
    enum path_kind kind = path_kind(output->path);
    if (kind == PATH_FOLDER)
        give_up(output, "it is a folder");
    if (!*output->path)
        give_up(output, "the name is empty");
    /* A rename asks only the folder's permission, so ask the file's too. */
    if (kind == PATH_FILE && !is_writable(output->path))
        give_up(output, strerror(errno));
    return kind == PATH_OTHER;
}

static FILE *begin_draft(struct output *output)
{
    /* Replace the file that a link leads to, and not the link. */
    output->target = real_path(output->path);
    if (!output->target)
        output->target = format_string("%s", output->path);
    output->draft = format_string("%s.%ld.part", output->target, process_id());
    begin_removing_on_signal(output->draft);
    return open_output(output->draft, output);
}

static void end_draft(const struct output *output)
{
    end_removing_on_signal();
    free(output->draft);
    free(output->target);
}

void write_picture(const char *path, struct picture picture)
{
    struct output output = {.path = path};
    if (is_stream(&output)) {
        encode(open_output(path, &output), picture, &output);
        return;
    }
    FILE *file = begin_draft(&output);
    copy_permissions(output.target, output.draft);
    encode(file, picture, &output);
    if (!replace_file(output.draft, output.target))
        give_up(&output, strerror(errno));
    end_draft(&output);
}

void require_writable(const char *path)
{
    struct output output = {.path = path};
    if (is_stream(&output))
        return;
    fclose(begin_draft(&output));
    remove(output.draft);
    end_draft(&output);
}
