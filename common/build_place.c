#include "build_place.h"

#include "source_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A star stands for any text. */
static const char *const placeholders[] = {
    "*/tempfile*.cl",   /* PoCL */
    "input.cl",         /* Oclgrind, rusticl */
    "<kernel>",         /* NVIDIA */
    "<program source>", /* Apple */
    "*/CompileSource",  /* AMD's ROCm */
    "*/OCL*T*.cl",      /* AMD's older drivers */
    "<source>",         "<stdin>",
};

/* Match the text from `at` to `end`. A pattern's leading star and slash stand
 * for a folder, with either kind of slash. */
static bool matches(const char *pattern, const char *at, const char *end)
{
    if (starts_with(pattern, "*/")) {
        const char *name = end;
        while (name > at && name[-1] != '/' && name[-1] != '\\')
            name--;
        return name > at && matches(pattern + 2, name, end);
    }
    if (*pattern == '*')
        return matches(pattern + 1, at, end) ||
               (at < end && matches(pattern, at + 1, end));
    if (!*pattern || at == end)
        return !*pattern && at == end;
    return *pattern == *at && matches(pattern + 1, at + 1, end);
}

static bool is_placeholder(const char *name, const char *end)
{
    for (size_t i = 0; i < sizeof placeholders / sizeof placeholders[0]; i++)
        if (matches(placeholders[i], name, end))
            return true;
    /* Intel's drivers number the source, or give it no name at all. */
    return name + strspn(name, "0123456789") == end;
}

static bool starts_number(const char *at)
{
    return at[0] == ':' && isdigit((unsigned char)at[1]);
}

bool read_log_place(const char *text, struct log_place *place)
{
    enum { LONGEST_NAME = 1024 };
    static const char long_form[] = "\", line "; /* "NAME", line 3: */
    const char *end = text;
    while (*end && !starts_number(end) && !starts_with(end, long_form)) {
        if (*end == '\n' || starts_with(end, ": ") || end - text > LONGEST_NAME)
            return false;
        end++;
    }
    bool quoted = *end == '"';
    if (!*end || !is_placeholder(text + (quoted && end > text), end))
        return false;

    char *rest;
    place->line = strtoul(end + (quoted ? strlen(long_form) : 1), &rest, 10);
    place->length = (size_t)(rest - text);
    place->column = starts_number(rest) ? strtoul(rest + 1, NULL, 10) : 0;
    return true;
}
