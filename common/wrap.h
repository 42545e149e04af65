/* Paragraphs that fit a terminal. */
#ifndef WORKBOOK_WRAP_H
#define WORKBOOK_WRAP_H

#include <stdio.h>

/* Print `label` and then `text` in lines of at most 80 columns, each indented
 * by `indent` spaces. Code between backticks stays on one line. */
void print_wrapped(FILE *out, int indent, const char *label, const char *text);

#endif
