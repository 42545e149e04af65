#include "source_map.h"

#include "die.h"

#include <stdlib.h>
#include <string.h>

/* Lines that follow one another both in the source and in one file. */
struct run {
    struct run *earlier;
    size_t start, count; /* in the source */
    char *file;
    size_t line; /* in the file */
};

struct line_map {
    struct run *last;
};

struct line_map *new_line_map(void)
{
    return allocate(1, sizeof(struct line_map));
}

void free_line_map(struct line_map *map)
{
    while (map && map->last) {
        struct run *run = map->last;
        map->last = run->earlier;
        free(run->file);
        free(run);
    }
    free(map);
}

void map_lines(struct line_map *map, struct place from, size_t count)
{
    struct run *last = map->last;
    if (last && last->line + last->count == from.line &&
        strcmp(last->file, from.file) == 0) {
        last->count += count;
        return;
    }
    map->last = allocate(1, sizeof(struct run));
    *map->last = (struct run){.earlier = last,
                              .start = last ? last->start + last->count : 1,
                              .count = count,
                              .file = format_string("%s", from.file),
                              .line = from.line};
}

struct place find_place(const struct line_map *map, size_t line)
{
    for (struct run *run = map ? map->last : NULL; run; run = run->earlier)
        if (line >= run->start && line - run->start < run->count)
            return (struct place){run->file, run->line + (line - run->start)};
    return (struct place){NULL, 0};
}
