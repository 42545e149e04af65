/* The ways in which a lesson stops early, and memory that never comes back
 * NULL. */
#ifndef WORKBOOK_DIE_H
#define WORKBOOK_DIE_H

#include "system.h"

#include <stddef.h>

/* Exit statuses beside EXIT_SUCCESS (0) and EXIT_FAILURE (1). */
enum { EXIT_USAGE = 2, EXIT_SKIPPED = 77 };

/* Like exit, but safe while commands are running. It flushes the open files and
 * runs no exit handlers, as those may destroy what a driver's thread is using.
 */
NO_RETURN void exit_now(int status);

/* Each prints its message and a newline to stderr, then exits. */
NO_RETURN PRINTF_LIKE void die(const char *format, ...);         /* with 1 */
NO_RETURN PRINTF_LIKE void die_usage(const char *format, ...);   /* with 2 */
NO_RETURN PRINTF_LIKE void skip_lesson(const char *format, ...); /* with 77 */

/* Zeroed memory for `count` items, or die trying. Release it with free. */
void *allocate(size_t count, size_t item_size);

/* What printf would print, as a new string. Release it with free. */
PRINTF_LIKE char *format_string(const char *format, ...);

#endif
