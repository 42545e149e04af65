/* The characters that web pages, word processors and input methods put in place
 * of ASCII. */
#ifndef WORKBOOK_SOURCE_CHARACTERS_H
#define WORKBOOK_SOURCE_CHARACTERS_H

#include <stdint.h>

/* The ASCII that the character stands for: "" if it is invisible, and NULL if
 * there is no single answer. The result lasts until the next call. */
const char *ascii_for(uint32_t code);

/* "U+2014 EM DASH", and so on, for the character or stray byte at `at`. Release
 * the result with free. */
char *describe_character(const char *at);

#endif
