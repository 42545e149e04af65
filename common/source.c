#include "source.h"

#include "die.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct source read_source_at(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        die("Can't read the kernel file %s: %s.", path, strerror(errno));
    size_t size = (size_t)ftell(file);
    rewind(file);
    char *text = allocate(size + 1, 1);
    if (fread(text, 1, size, file) != size)
        die("Can't read the kernel file %s: %s.", path, strerror(errno));
    fclose(file);
    return (struct source){.text = text};
}

struct source read_source(const char *name)
{
    char *path = path_beside_program(name);
    struct source source = read_source_at(path);
    free(path);
    return source;
}

struct source read_library_source(const char *name)
{
    static const char up[] = "../../../../../../";
    for (int length = 0; length < (int)sizeof up; length += 3) {
        char *relative =
            format_string("%.*skernels/%s/%s.cl", length, up, name, name);
        char *path = path_beside_program(relative);
        free(relative);
        if (path_kind(path) != PATH_MISSING) {
            struct source source = read_source_at(path);
            free(path);
            return source;
        }
        free(path);
    }
    die("Can't find kernels/%s/%s.cl at or above this program's folder.", name,
        name);
}

void free_source(struct source source)
{
    free((char *)source.text);
}
