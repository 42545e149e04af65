/* Say what a long job is doing. Only a terminal shows it. */
#ifndef WORKBOOK_PROGRESS_H
#define WORKBOOK_PROGRESS_H

#include "workbook.h"

#include <stdarg.h>

/* Print a line that the next call replaces. */
static inline PRINTF_LIKE void show_progress(const char *format, ...)
{
    if (!stderr_is_terminal())
        return;
    char text[60];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fflush(stdout);
    fprintf(stderr, "%-*s\r", (int)sizeof text, text);
}

/* Call this before printing anything else. */
static inline void clear_progress(void)
{
    show_progress("%s", "");
}

#endif
