/* Read one file of a kernel's source. */
#ifndef WORKBOOK_SOURCE_FILE_H
#define WORKBOOK_SOURCE_FILE_H

#include <stddef.h>

/* The most that a kernel file and everything it includes may add up to. */
enum { MAX_SOURCE_BYTES = 16 * 1024 * 1024 };

/* The file's text, decoded and mended, to be released with free. Its size comes
 * off `bytes_left`. On failure the result is NULL and `reason` says why. */
char *read_source_file(const char *path, size_t *bytes_left,
                       const char **reason);

#endif
