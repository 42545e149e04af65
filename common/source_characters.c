#include "source_characters.h"

#include "die.h"
#include "source_text.h"

static const struct character {
    uint32_t code;
    const char *ascii, *name;
} characters[] = {
    {0x00A0, " ", "NO-BREAK SPACE"},
    {0x1680, " ", "OGHAM SPACE MARK"},
    {0x2000, " ", "EN QUAD"},
    {0x2001, " ", "EM QUAD"},
    {0x2002, " ", "EN SPACE"},
    {0x2003, " ", "EM SPACE"},
    {0x2004, " ", "THREE-PER-EM SPACE"},
    {0x2005, " ", "FOUR-PER-EM SPACE"},
    {0x2006, " ", "SIX-PER-EM SPACE"},
    {0x2007, " ", "FIGURE SPACE"},
    {0x2008, " ", "PUNCTUATION SPACE"},
    {0x2009, " ", "THIN SPACE"},
    {0x200A, " ", "HAIR SPACE"},
    {0x202F, " ", "NARROW NO-BREAK SPACE"},
    {0x205F, " ", "MEDIUM MATHEMATICAL SPACE"},
    {0x3000, " ", "IDEOGRAPHIC SPACE"},
    {0x00AD, "", "SOFT HYPHEN"},
    {0x200B, "", "ZERO WIDTH SPACE"},
    {0x200C, "", "ZERO WIDTH NON-JOINER"},
    {0x200D, "", "ZERO WIDTH JOINER"},
    {0x200E, "", "LEFT-TO-RIGHT MARK"},
    {0x200F, "", "RIGHT-TO-LEFT MARK"},
    {0x2060, "", "WORD JOINER"},
    {0xFEFF, "", "ZERO WIDTH NO-BREAK SPACE"},
    {0x2018, "'", "LEFT SINGLE QUOTATION MARK"},
    {0x2019, "'", "RIGHT SINGLE QUOTATION MARK"},
    {0x201A, "'", "SINGLE LOW-9 QUOTATION MARK"},
    {0x201B, "'", "SINGLE HIGH-REVERSED-9 QUOTATION MARK"},
    {0x2032, "'", "PRIME"},
    {0x201C, "\"", "LEFT DOUBLE QUOTATION MARK"},
    {0x201D, "\"", "RIGHT DOUBLE QUOTATION MARK"},
    {0x201E, "\"", "DOUBLE LOW-9 QUOTATION MARK"},
    {0x201F, "\"", "DOUBLE HIGH-REVERSED-9 QUOTATION MARK"},
    {0x2033, "\"", "DOUBLE PRIME"},
    {0x2010, "-", "HYPHEN"},
    {0x2011, "-", "NON-BREAKING HYPHEN"},
    {0x2012, "-", "FIGURE DASH"},
    {0x2013, "-", "EN DASH"},
    {0x2212, "-", "MINUS SIGN"},
    {0x037E, ";", "GREEK QUESTION MARK"},
    {0x2026, "...", "HORIZONTAL ELLIPSIS"},
    {0x2217, "*", "ASTERISK OPERATOR"},
    {0x2260, "!=", "NOT EQUAL TO"},
    {0x2264, "<=", "LESS-THAN OR EQUAL TO"},
    {0x2265, ">=", "GREATER-THAN OR EQUAL TO"},
    {0x001B, NULL, "ESCAPE"},
    {0x00AB, NULL, "LEFT-POINTING DOUBLE ANGLE QUOTATION MARK"},
    {0x00BB, NULL, "RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK"},
    {0x00B4, NULL, "ACUTE ACCENT"},
    {0x00B7, NULL, "MIDDLE DOT"},
    {0x00D7, NULL, "MULTIPLICATION SIGN"},
    {0x00F7, NULL, "DIVISION SIGN"},
    {0x00A5, NULL, "YEN SIGN"},
    {0x2014, NULL, "EM DASH"},
    {0x2015, NULL, "HORIZONTAL BAR"},
    {0x2028, NULL, "LINE SEPARATOR"},
    {0x2029, NULL, "PARAGRAPH SEPARATOR"},
    {0x2044, NULL, "FRACTION SLASH"},
    {0x2192, NULL, "RIGHTWARDS ARROW"},
    {0x202E, NULL, "RIGHT-TO-LEFT OVERRIDE"},
    {0x3001, NULL, "IDEOGRAPHIC COMMA"},
    {0x3002, NULL, "IDEOGRAPHIC FULL STOP"},
    {0x3010, NULL, "LEFT BLACK LENTICULAR BRACKET"},
    {0x3011, NULL, "RIGHT BLACK LENTICULAR BRACKET"},
    {0xFF0A, "*", "FULLWIDTH ASTERISK"},
    {0xFF0F, "/", "FULLWIDTH SOLIDUS"},
    {0xFF3C, NULL, "FULLWIDTH REVERSE SOLIDUS"},
    {0xFFFD, NULL, "REPLACEMENT CHARACTER"},
};

static const struct character *find_character(uint32_t code)
{
    for (size_t i = 0; i < sizeof characters / sizeof characters[0]; i++)
        if (characters[i].code == code)
            return &characters[i];
    return NULL;
}

/* Unicode repeats ASCII from '!' to '~' at double width, in the same order. */
static bool is_full_width(uint32_t code)
{
    return code >= 0xFF01 && code <= 0xFF5E;
}

const char *ascii_for(uint32_t code)
{
    const struct character *known = find_character(code);
    if (known)
        return known->ascii;
    if (!is_full_width(code))
        return NULL;
    static char ascii[2];
    ascii[0] = (char)(code - 0xFF01 + '!');
    return ascii;
}

char *describe_character(const char *at)
{
    uint32_t code;
    if (read_character(at, &code) == 0)
        return format_string("the byte 0x%02X (the file is not UTF-8)",
                             (unsigned char)*at);
    const struct character *known = find_character(code);
    if (known)
        return format_string("U+%04X %s", (unsigned)code, known->name);
    if (is_full_width(code))
        return format_string("U+%04X (a full-width %s)", (unsigned)code,
                             ascii_for(code));
    return format_string("the character U+%04X", (unsigned)code);
}
