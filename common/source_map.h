/* Remember which file and line each line of a loaded source came from. */
#ifndef WORKBOOK_SOURCE_MAP_H
#define WORKBOOK_SOURCE_MAP_H

#include <stddef.h>

struct place {
    const char *file; /* NULL if the map has no such line */
    size_t line;
};

struct line_map *new_line_map(void);
void free_line_map(struct line_map *map);

/* The source's next `count` lines are those that start at `from`. */
void map_lines(struct line_map *map, struct place from, size_t count);

/* Where a line came from, counting from 1. The name lasts as long as the map.
 */
struct place find_place(const struct line_map *map, size_t line);

#endif
