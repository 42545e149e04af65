#include "die.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void exit_now(int status)
{
    fflush(NULL);
    _Exit(status);
}

static void complain(const char *prefix, const char *format, va_list values)
{
    fflush(stdout); /* keep the two streams in order when they share a pipe */
    fputs(prefix, stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    complain("", format, values);
    va_end(values);
    exit_now(EXIT_FAILURE);
}

void die_usage(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    complain("", format, values);
    va_end(values);
    exit(EXIT_USAGE);
}

void skip_lesson(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    complain("Skipped: ", format, values);
    va_end(values);
    exit(EXIT_SKIPPED);
}

void *allocate(size_t count, size_t item_size)
{
    /* calloc may answer a request for nothing with NULL, so ask for one. */
    void *memory = calloc(count ? count : 1, item_size ? item_size : 1);
    if (!memory)
        die("Out of host memory: no room for %zu items of %zu bytes.", count,
            item_size);
    return memory;
}

char *format_string(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length < 0)
        die("Can't format \"%s\".", format);

    char *text = allocate((size_t)length + 1, 1);
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}
