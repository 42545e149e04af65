#include "patterns.h"
#include "tutor.h"

#include <math.h>

bool is_wrong(struct comparison c, size_t i)
{
    return !is_close(element_at(c.got, i), element_at(c.expected, i),
                     c.tolerance);
}

bool is_poison(struct array array, size_t i)
{
    unsigned char word[4];
    poison(word, sizeof word);
    size_t size = element_size(array.type);
    return memcmp((const char *)array.values + i * size,
                  word + i * size % sizeof word, size) == 0;
}

/* Each of these says one thing about the wrong element `i`. */

static bool unwritten(struct comparison c, size_t i)
{
    return is_poison(c.got, i);
}

static bool not_a_number(struct comparison c, size_t i)
{
    return isnan(element_at(c.got, i));
}

static bool same_value(struct comparison c, size_t i)
{
    return element_at(c.got, i) == element_at(c.got, c.first);
}

static bool same_error(struct comparison c, size_t i)
{
    return element_at(c.got, i) - element_at(c.expected, i) ==
           element_at(c.got, c.first) - element_at(c.expected, c.first);
}

static bool one_early(struct comparison c, size_t i)
{
    return i + 1 == c.got.count ||
           is_close(element_at(c.got, i), element_at(c.expected, i + 1),
                    c.tolerance);
}

static bool one_late(struct comparison c, size_t i)
{
    return i == 0 || is_close(element_at(c.got, i),
                              element_at(c.expected, i - 1), c.tolerance);
}

static bool at_an_end(struct comparison c, size_t i)
{
    return i == 0 || i + 1 == c.got.count;
}

static bool at_group_edge(struct comparison c, size_t i)
{
    return at_an_end(c, i) || i % c.group == 0 || (i + 1) % c.group == 0;
}

static bool on_border(struct comparison c, size_t i)
{
    return i < c.width || i + c.width >= c.got.count || i % c.width == 0 ||
           (i + 1) % c.width == 0;
}

static bool all_wrong_are(struct comparison c,
                          bool (*test)(struct comparison, size_t))
{
    for (size_t i = c.first; i < c.got.count; i++)
        if (is_wrong(c, i) && !test(c, i))
            return false;
    return true;
}

static const char *pattern_of_values(struct comparison c)
{
    if (all_wrong_are(c, unwritten))
        return "the wrong elements were never written";
    if (unwritten(c, c.first) && c.got.type != BYTES)
        return "some elements were never written";
    if (all_wrong_are(c, not_a_number))
        return "the wrong elements are NaN; was an unwritten value read?";
    if (c.wrong < 4)
        return NULL; /* too few to tell a pattern from chance */
    if (all_wrong_are(c, same_value))
        return "the wrong elements all hold the same value";
    if (all_wrong_are(c, one_early))
        return "the right values are there, shifted one place to the left";
    if (all_wrong_are(c, one_late))
        return "the right values are there, shifted one place to the right";
    if (all_wrong_are(c, same_error))
        return "the wrong elements are all off by the same amount";
    return NULL;
}

static const char *pattern_of_places(struct comparison c)
{
    size_t count = c.got.count, group = c.group;
    bool grouped = group > 2 && count > group;
    if (count < 4)
        return NULL;
    if (c.first == 1 && c.wrong == count - 1)
        return "only the first element is right";
    if (grouped && c.first >= (count - 1) / group * group)
        return "only the last group is wrong";
    if (all_wrong_are(c, at_an_end))
        return "only the ends of the array are wrong";
    if (grouped && all_wrong_are(c, at_group_edge))
        return "only the edges of the groups are wrong";
    if (grouped && c.first == group && c.wrong > (count - group) * 9 / 10)
        return "only the first group is right";
    if (c.width > 2 && count > 2 * c.width && all_wrong_are(c, on_border))
        return "only the border is wrong";
    return NULL;
}

void print_patterns(struct comparison c)
{
    const char *patterns[] = {pattern_of_values(c), pattern_of_places(c)};
    for (size_t i = 0; i < 2; i++)
        if (patterns[i])
            printf("Pattern: %s.\n", patterns[i]);
}
