/* Find where C's comments, literals and lines end. Each function takes a place
 * in zero-terminated text, and returns a place at or after it. */
#ifndef WORKBOOK_SOURCE_SCAN_H
#define WORKBOOK_SOURCE_SCAN_H

/* Past any splices: a backslash that ends a line joins it to the next. */
const char *skip_splices(const char *at);

/* Past the comment that starts here, or `at` if none does. A line comment stops
 * before its newline. A block comment that is never closed gives NULL. */
const char *skip_comment(const char *at);

/* Past the string or character literal that starts here, or `at` if none does.
 * One that is never closed stops before its newline. */
const char *skip_literal(const char *at);

/* Past a comment, a literal or splices, or else past one byte. */
const char *skip_piece(const char *at);

/* Past spaces, comments and splices, but not past the end of the line. */
const char *skip_blanks(const char *at);

#endif
