#include "source_text.h"

#include "die.h"

#include <stdlib.h>
#include <string.h>

struct text empty_text(void)
{
    return (struct text){.bytes = allocate(64, 1), .room = 64};
}

void append_bytes(struct text *text, const void *bytes, size_t count)
{
    if (text->length + count >= text->room) {
        text->room = 2 * (text->length + count);
        char *larger = allocate(text->room, 1);
        memcpy(larger, text->bytes, text->length);
        free(text->bytes);
        text->bytes = larger;
    }
    memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
    text->bytes[text->length] = '\0';
}

void append_string(struct text *text, const char *string)
{
    append_bytes(text, string, strlen(string));
}

void append_character(struct text *text, uint32_t code)
{
    static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = more; i > 0; i--, code >>= 6)
        bytes[i] = 0x80 | (code & 0x3F);
    bytes[0] = (unsigned char)(lead[more] | code);
    append_bytes(text, bytes, more + 1);
}

size_t read_character(const char *at, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)at;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xC0 || *code > 0xF4)
        return 0;
    size_t more = 1 + (*code >= 0xE0) + (*code >= 0xF0);
    *code &= 0x3FU >> more;
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3F);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    if (surrogate || *code < smallest[more] || *code > 0x10FFFF)
        return 0;
    return more + 1;
}

bool starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

size_t count_newlines(const char *bytes, size_t count)
{
    size_t newlines = 0;
    for (size_t i = 0; i < count; i++)
        newlines += bytes[i] == '\n';
    return newlines;
}
