/* Turn the bytes that an editor saved into lines of text. */
#ifndef WORKBOOK_SOURCE_DECODE_H
#define WORKBOOK_SOURCE_DECODE_H

#include <stddef.h>

/* The text with no byte-order mark and with '\n' after every line, or NULL if
 * the bytes are not text. UTF-16 and UTF-32 become UTF-8. Older encodings can't
 * be told apart, so their bytes pass through. Release the result with free. */
char *decode_source(const void *bytes, size_t size);

#endif
