/* Join a kernel file and the files that it includes into one source.
 *
 * A driver is given text, not a file, so it can't know which folder an
 * `#include "x"` means. The loader does, and pastes the file in. It evaluates
 * no
 * `#if`: what it pastes under a false one, the compiler skips as usual. */
#ifndef WORKBOOK_SOURCE_INCLUDE_H
#define WORKBOOK_SOURCE_INCLUDE_H

#include "source.h"

/* Load the file at `path`, which build logs will call `name`. Returns NULL, or
 * else a message to release with free, and then `source` is left empty. */
char *load_source(const char *path, const char *name, struct source *source);

#endif
