#include "source_file.h"

#include "source_decode.h"
#include "source_mend.h"
#include "source_text.h"
#include "system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns why it failed, or NULL. */
static const char *read_bytes(const char *path, size_t limit, struct text *into)
{
    /* Look before opening: to open a pipe is to wait for its writer. */
    enum path_kind kind = path_kind(path);
    if (kind == PATH_FOLDER)
        return "it is a folder";
    if (kind == PATH_OTHER)
        return "it is a pipe or a device, not a file";

    FILE *file = fopen(path, "rb"); /* text mode would alter bytes on Windows */
    if (!file)
        return strerror(errno);
    char block[4096];
    size_t count = sizeof block;
    while (count == sizeof block && into->length <= limit) {
        count = fread(block, 1, sizeof block, file);
        append_bytes(into, block, count);
    }
    const char *reason = ferror(file) ? strerror(errno) : NULL;
    fclose(file);
    if (into->length > limit)
        return "the source, with all that it includes, is larger than 16 MiB";
    return reason;
}

char *read_source_file(const char *path, size_t *bytes_left,
                       const char **reason)
{
    struct text saved = empty_text();
    char *mended = NULL;
    *reason = read_bytes(path, *bytes_left, &saved);
    if (!*reason) {
        *bytes_left -= saved.length;
        char *decoded = decode_source(saved.bytes, saved.length);
        if (decoded)
            mended = mend_source(decoded);
        else
            *reason = "it is a binary file, with zero bytes or control codes";
        free(decoded);
    }
    free(saved.bytes);
    return mended;
}
