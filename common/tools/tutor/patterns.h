/* What the wrong elements of an array have in common. */
#ifndef TUTOR_PATTERNS_H
#define TUTOR_PATTERNS_H

#include "feedback.h"

#include <stdbool.h>

struct comparison {
    struct array got, expected;
    double tolerance;
    size_t group, width; /* those of `layout` */
    size_t wrong, first; /* how many are wrong, and the index of the first */
};

bool is_wrong(struct comparison c, size_t i);
bool is_poison(struct array array, size_t i);

/* Print a line for each pattern that fits. */
void print_patterns(struct comparison c);

#endif
