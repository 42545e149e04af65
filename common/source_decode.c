#include "source_decode.h"

#include "source_text.h"

#include <stdlib.h>
#include <string.h>

enum { CONTROL_Z = 0x1A, ESCAPE = 0x1B, BYTE_ORDER_MARK = 0xFEFF };

struct encoding {
    size_t width; /* bytes in a unit */
    bool big_endian;
};

/* UTF-32 comes first, because its mark starts with that of UTF-16. */
static const struct encoding wide_encodings[] = {
    {4, false}, {4, true}, {2, false}, {2, true}};
enum { WIDE_ENCODINGS = sizeof wide_encodings / sizeof wide_encodings[0] };

static uint32_t read_unit(const unsigned char *at, struct encoding encoding)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding.width; i++)
        unit = unit << 8 | at[encoding.big_endian ? i : encoding.width - 1 - i];
    return unit;
}

static bool is_control(uint32_t code)
{
    return code < ' ' && (code < '\t' || code > '\r') && code != ESCAPE;
}

/* The share of the units that are ASCII text in this encoding. */
static double ascii_share(const unsigned char *bytes, size_t size,
                          struct encoding encoding)
{
    size_t ascii_bytes = 0;
    for (size_t i = 0; i + encoding.width <= size; i += encoding.width) {
        uint32_t unit = read_unit(bytes + i, encoding);
        if (unit < 0x7F && !is_control(unit))
            ascii_bytes += encoding.width;
    }
    return (double)ascii_bytes / (double)size;
}

/* A mark settles it. Without one, zero bytes betray a wide encoding, and the
 * right one is that in which the most of the file is ASCII. */
static struct encoding find_encoding(const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < WIDE_ENCODINGS; i++)
        if (size >= wide_encodings[i].width &&
            read_unit(bytes, wide_encodings[i]) == BYTE_ORDER_MARK)
            return wide_encodings[i];

    struct encoding best = {.width = 1};
    if (!memchr(bytes, 0, size))
        return best;
    double best_share = 0.25;
    for (size_t i = 0; i < WIDE_ENCODINGS; i++) {
        double share = ascii_share(bytes, size, wide_encodings[i]);
        if (share > best_share) {
            best = wide_encodings[i];
            best_share = share;
        }
    }
    return best;
}

static void append_wide(struct text *text, const unsigned char *bytes,
                        size_t size, struct encoding encoding)
{
    size_t i = 0;
    for (; i + encoding.width <= size; i += encoding.width) {
        uint32_t code = read_unit(bytes + i, encoding);
        if (encoding.width == 2 && code >> 10 == 0x36 && i + 4 <= size) {
            uint32_t low = read_unit(bytes + i + 2, encoding);
            if (low >> 10 == 0x37) { /* a surrogate pair */
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                i += 2;
            }
        }
        bool valid = code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
        append_character(text, valid ? code : REPLACEMENT_CHARACTER);
    }
    /* Part of a unit is left: the file was cut short, or a tool that knew
     * nothing of the encoding added its own ending. */
    if (i < size && bytes[i] != '\n' && bytes[i] != CONTROL_Z)
        append_character(text, REPLACEMENT_CHARACTER);
}

/* ISO-2022-JP spells Japanese with ASCII bytes, stars and backslashes among
 * them, between two escapes. Set their top bit, as other encodings do. */
static void mark_shifted_bytes(struct text *text)
{
    bool shifted = false;
    for (char *c = text->bytes; *c; c++) {
        if (*c == ESCAPE || *c == '\n' || *c == '\r')
            shifted = starts_with(c, "\033$B") || starts_with(c, "\033$@");
        else if (shifted)
            *c = (char)(*c | 0x80);
    }
}

static bool is_binary(struct text text)
{
    size_t controls = 0;
    for (size_t i = 0; i < text.length; i++)
        controls += is_control((unsigned char)text.bytes[i]);
    return strlen(text.bytes) < text.length || controls > 2 + text.length / 32;
}

static char *with_plain_newlines(const char *at)
{
    struct text text = empty_text();
    while (*at) {
        size_t length = strcspn(at, "\r\n");
        append_bytes(&text, at, length);
        append_string(&text, "\n");
        at += length;
        if (starts_with(at, "\r\r\n")) /* CRLF that was converted twice */
            at++;
        at += *at == '\r';
        at += *at == '\n';
    }
    return text.bytes;
}

char *decode_source(const void *bytes, size_t size)
{
    struct text text = empty_text();
    struct encoding encoding = find_encoding(bytes, size);
    if (encoding.width == 1)
        append_bytes(&text, bytes, size);
    else
        append_wide(&text, bytes, size, encoding);

    /* DOS editors end a file with Ctrl-Z, and others add a newline to that. */
    for (size_t i = text.length; i > 0; i--) {
        char last = text.bytes[i - 1];
        if (last == CONTROL_Z) {
            text.length = i - 1;
            text.bytes[text.length] = '\0';
        } else if (last != '\n' && last != '\r') {
            break;
        }
    }

    char *lines = NULL;
    if (!is_binary(text)) {
        mark_shifted_bytes(&text);
        size_t mark = starts_with(text.bytes, "\xEF\xBB\xBF") ? 3 : 0;
        lines = with_plain_newlines(text.bytes + mark);
    }
    free(text.bytes);
    return lines;
}
