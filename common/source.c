#include "source.h"

#include "die.h"
#include "source_include.h"
#include "source_map.h"

#include <stdlib.h>

static struct source load_or_die(const char *path, const char *name)
{
    struct source source;
    char *problem = load_source(path, name, &source);
    if (problem)
        die("%s", problem);
    return source;
}

struct source read_source_at(const char *path)
{
    return load_or_die(path, path);
}

struct source read_source(const char *name)
{
    char *path = path_beside_program(name);
    struct source source = load_or_die(path, name);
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
        struct source source = {NULL, NULL};
        if (path_kind(path) != PATH_MISSING)
            source = load_or_die(path, relative + length);
        free(path);
        free(relative);
        if (source.text)
            return source;
    }
    die("Can't find kernels/%s/%s.cl at or above this program's folder.", name,
        name);
}

void free_source(struct source source)
{
    free((char *)source.text);
    free_line_map(source.origin);
}
