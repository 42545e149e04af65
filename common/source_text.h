/* A string that grows, and the UTF-8 that goes into it. */
#ifndef WORKBOOK_SOURCE_TEXT_H
#define WORKBOOK_SOURCE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct text {
    char *bytes; /* always zero-terminated; release it with free */
    size_t length, room;
};

/* What stands in for a character that could not be decoded. */
enum { REPLACEMENT_CHARACTER = 0xFFFD };

struct text empty_text(void);
void append_bytes(struct text *text, const void *bytes, size_t count);
void append_string(struct text *text, const char *string);
void append_character(struct text *text, uint32_t code);

/* The length of the UTF-8 character at `at`, or 0 if those bytes are not one.
 * Its code point goes in `code`. */
size_t read_character(const char *at, uint32_t *code);

bool starts_with(const char *string, const char *start);
size_t count_newlines(const char *bytes, size_t count);

#endif
