#include "patterns.h"
#include "tutor.h"

struct layout layout;

size_t element_size(enum element_type type)
{
    return type == BYTES ? 1 : 4;
}

/* A double holds any of the four types exactly. */
double element_at(struct array array, size_t i)
{
    switch (array.type) {
    case BYTES:
        return ((const cl_uchar *)array.values)[i];
    case INTS:
        return ((const cl_int *)array.values)[i];
    case UINTS:
        return ((const cl_uint *)array.values)[i];
    default:
        return ((const cl_float *)array.values)[i];
    }
}

void print_element(struct array array, size_t i)
{
    printf("%.*g", array.type == FLOATS ? 9 : 10, element_at(array, i));
}

static void print_difference(struct comparison c)
{
    printf("%s[%zu] is the first wrong element", c.got.name, c.first);
    if (layout.width)
        printf(" (row %zu, column %zu)", c.first / layout.width,
               c.first % layout.width);
    puts(".");
    if (layout.inputs)
        layout.inputs(c.first);
    else
        print_inputs(c.first, c.got.count);
    printf("  expected: ");
    print_element(c.expected, c.first);
    if (c.tolerance > 0)
        printf(" (tolerance %g)", c.tolerance);
    printf("\n  got:      ");
    if (is_poison(c.got, c.first))
        printf("the poison that it started with");
    else
        print_element(c.got, c.first);
    printf("\n%zu of %zu wrong.\n", c.wrong, c.got.count);
}

void expect_array(const char *name, enum element_type type, const void *got,
                  const void *expected, size_t count, double tolerance)
{
    struct comparison c = {.got = {name, type, got, count},
                           .expected = {name, type, expected, count},
                           .tolerance = tolerance,
                           .group = layout.group,
                           .width = layout.width};
    for (size_t i = 0; i < count; i++)
        if (is_wrong(c, i) && c.wrong++ == 0)
            c.first = i;
    if (c.wrong == 0)
        return;
    print_difference(c);
    print_patterns(c);
    exit_now(EXIT_FAILURE);
}

/* Up to the first zero, with a dot for each byte that is not plain text. */
static void print_text(const char *label, const char *text, size_t size)
{
    printf("  %-9s \"", label);
    for (size_t i = 0; i < size && text[i]; i++)
        putchar(text[i] >= ' ' && text[i] <= '~' ? text[i] : '.');
    puts("\"");
}

void expect_text(const char *name, const char *got, size_t size,
                 const char *expected)
{
    size_t length = strlen(expected);
    EXPECT(size > length, "%s has no room for \"%s\".", name, expected);
    if (memcmp(got, expected, length + 1) == 0)
        return;
    printf("%s holds the wrong text.\n", name);
    print_text("expected:", expected, length);
    print_text("got:", got, size);
    if (memcmp(got, expected, length) == 0)
        reject("The text is right as far as %s[%zu], where its final zero is "
               "missing.",
               name, length);
    expect_array(name, BYTES, got, expected, length + 1, 0);
}

void expect_cl_status(const char *what, cl_int got, cl_int expected)
{
    EXPECT(got == expected,
           "%s returned the wrong status.\n"
           "  expected: %s (%d)\n"
           "  got:      %s (%d)",
           what, error_name(expected), expected, error_name(got), got);
}
