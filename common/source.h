/* Read a kernel file into the text that an OpenCL compiler expects.
 *
 * The file may be in any common encoding, or pasted from a web page. Each
 * `#include "x"` is looked for beside the file that holds it. A folder, a pipe,
 * a binary file and a source of more than 16 MiB are refused.
 *
 * The steps, in order: source_file.c reads, source_decode.c makes lines of
 * text, source_mend.c repairs them and source_include.c joins the files. */
#ifndef WORKBOOK_SOURCE_H
#define WORKBOOK_SOURCE_H

struct source {
    const char *text;        /* zero-terminated, with nothing put before it */
    struct line_map *origin; /* the file and line that each line came from */
};

/* Each of these exits with 1, and says why, if it cannot read the file. */

/* The file called `name` beside the running program. */
struct source read_source(const char *name);

/* The file at `path`, as the user typed it. */
struct source read_source_at(const char *path);

/* kernels/NAME/NAME.cl, in the nearest folder at or above the running program
 * that has it. */
struct source read_library_source(const char *name);

void free_source(struct source source);

#endif
