/* Draw when each command ran. This is plain C, and makes no OpenCL call. */
#ifndef TIMELINE_H
#define TIMELINE_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { BATCHES = 4, COLUMNS = 64 };
enum { WRITE, STIR, READ, STAGES };

/* In nanoseconds. The spans of one batch lie together, in order of stage. */
struct span {
    uint64_t start, end;
};

static inline int count_overlaps(const struct span spans[BATCHES * STAGES])
{
    int pairs = 0;
    for (int a = 0; a < BATCHES * STAGES; a++)
        for (int b = 0; b < a; b++)
            if (spans[a].start < spans[b].end && spans[b].start < spans[a].end)
                pairs++;
    return pairs;
}

/* A row for each batch, with w for its write, # its kernel and r its read. */
static inline void print_timeline(const char *title,
                                  const struct span spans[BATCHES * STAGES])
{
    uint64_t first = UINT64_MAX, last = 0;
    for (int i = 0; i < BATCHES * STAGES; i++) {
        first = spans[i].start < first ? spans[i].start : first;
        last = spans[i].end > last ? spans[i].end : last;
    }
    /* rusticl 22.3 gives every command the same two times, 1 ns apart. */
    if (last < first + 100) {
        printf("%s: no timeline, as the driver gave no real times.\n", title);
        return;
    }

    printf("%s: %.2f ms, ", title, (double)(last - first) / 1e6);
    int pairs = count_overlaps(spans);
    if (pairs > 0)
        printf("overlapping pairs of commands: %d\n", pairs);
    else
        printf("the commands ran in turn\n");

    uint64_t per_column = (last - first) / COLUMNS + 1;
    for (int batch = 0; batch < BATCHES; batch++) {
        char row[COLUMNS];
        memset(row, ' ', sizeof row);
        for (int stage = 0; stage < STAGES; stage++) {
            struct span span = spans[batch * STAGES + stage];
            for (uint64_t t = span.start; t < span.end; t += per_column)
                row[(t - first) / per_column] = "w#r"[stage];
        }
        printf("  batch %d |%.*s|\n", batch, COLUMNS, row);
    }
}

#endif
