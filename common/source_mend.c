#include "source_mend.h"

#include "source_characters.h"
#include "source_scan.h"
#include "source_text.h"

#include <string.h>

static bool is_utf8(const char *at)
{
    uint32_t code;
    for (size_t length; *at; at += length) {
        length = read_character(at, &code);
        if (length == 0)
            return false;
    }
    return true;
}

/* Is `byte` the second of a two-byte character? Shift JIS differs from GBK and
 * Big5 in that 0xA0 to 0xDF stand alone. */
static bool is_trail_byte(const char *at, const char *byte, bool shift_jis)
{
    while (at < byte) {
        unsigned char first = (unsigned char)*at;
        bool alone = first <= 0x80 || (unsigned char)at[1] < 0x40 ||
                     (shift_jis && first >= 0xA0 && first <= 0xDF);
        at += alone ? 1 : 2;
    }
    return at > byte;
}

/* In those encodings a comment's last character may end in 0x5C. The compiler
 * would take that for a backslash, and silently drop the next line. */
static const char *end_of_legacy_comment(const char *at)
{
    const char *line = at;
    for (; *at && *at != '\n'; at++) {
        if (skip_splices(at) == at)
            continue;
        if (is_trail_byte(line, at, true) || is_trail_byte(line, at, false))
            return at + 1;
        at = strchr(at, '\n');
        line = at + 1;
    }
    return at;
}

static const char *copy_comment(struct text *out, const char *at, bool legacy)
{
    bool legacy_line = legacy && starts_with(at, "//");
    const char *end = legacy_line ? end_of_legacy_comment(at) : skip_piece(at);
    bool ends_in_trail_byte =
        legacy_line && *end && skip_splices(end - 1) > end;
    while (at < end) {
        uint32_t code;
        size_t length = read_character(at, &code);
        if (length == 0 || (ends_in_trail_byte && at == end - 1))
            code = REPLACEMENT_CHARACTER;
        append_character(out, code);
        at += length ? length : 1;
    }
    return end;
}

/* The ASCII quote that the character at `at` is or resembles, or 0. */
static char quote_at(const char *at, size_t *length)
{
    uint32_t code;
    *length = read_character(at, &code);
    const char *ascii = *length > 1 ? ascii_for(code) : at;
    if (ascii && (*ascii == '"' || *ascii == '\''))
        return *ascii;
    return 0;
}

/* The first quote of this kind on the line, straight or (if `curly`) not. */
static const char *find_quote(const char *at, char quote, bool curly)
{
    size_t length;
    for (at = skip_splices(at); *at && *at != '\n'; at = skip_splices(at + 1)) {
        if (*at == quote || (curly && quote_at(at, &length) == quote))
            return at;
        if (*at == '\\' && at[1])
            at++;
    }
    return NULL;
}

/* Copy a literal with straight quotes around it. Curly quotes inside a proper
 * literal are part of its text. */
static const char *copy_literal(struct text *out, const char *at)
{
    size_t length;
    char quote = quote_at(at, &length);
    const char *inside = at + length;
    const char *close = *at == quote ? find_quote(inside, quote, false) : NULL;
    if (!close)
        close = find_quote(inside, quote, true);
    if (!close) {
        const char *end = *at == quote ? skip_literal(at) : inside;
        append_bytes(out, at, (size_t)(end - at));
        return end;
    }
    append_bytes(out, &quote, 1);
    append_bytes(out, inside, (size_t)(close - inside));
    append_bytes(out, &quote, 1);
    quote_at(close, &length);
    return close + length;
}

static bool is_space(const char *at)
{
    uint32_t code;
    const char *ascii = read_character(at, &code) > 1 ? ascii_for(code) : at;
    return ascii && (*ascii == ' ' || *ascii == '\t' || *ascii == '\n');
}

/* The ASCII for a character in the code, or NULL if that could change what the
 * program means. */
static const char *safe_ascii_for(uint32_t code, char before, const char *after)
{
    enum { EN_DASH = 0x2013, FULL_WIDTH_SLASH = 0xFF0F };
    bool spaced = is_space(after) && (before == ' ' || before == '\t');
    const char *ascii = ascii_for(code);
    /* Blogs turn both "-" and "--" into an en dash, and -i is not --i. */
    if (!ascii || (code == EN_DASH && !spaced))
        return NULL;
    /* Never open a comment: its end may be misspelt in the same way. */
    bool opens_comment = *after == '/' || *after == '*';
    if (code == FULL_WIDTH_SLASH && (opens_comment || before == '/'))
        return NULL;
    if (before == '/' && (*ascii == '*' || (!*ascii && opens_comment)))
        return NULL;
    return ascii;
}

static const char *copy_character(struct text *out, const char *at)
{
    uint32_t code;
    size_t length = read_character(at, &code);
    const char *ascii = NULL;
    if (length > 1) {
        const char *before = out->length ? out->bytes + out->length - 1 : "\n";
        ascii = safe_ascii_for(code, *before, at + length);
    }
    if (length == 0)
        length = 1;
    if (ascii)
        append_string(out, ascii);
    else
        append_bytes(out, at, length);
    return at + length;
}

char *mend_source(const char *text)
{
    struct text out = empty_text();
    bool legacy = !is_utf8(text);
    size_t length;
    for (const char *at = text; *at;) {
        if (skip_comment(at) != at)
            at = copy_comment(&out, at, legacy);
        else if (quote_at(at, &length))
            at = copy_literal(&out, at);
        else
            at = copy_character(&out, at);
    }
    return out.bytes;
}
