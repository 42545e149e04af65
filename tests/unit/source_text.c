/* Decoding and mending: from the bytes of one file to the compiler's text. */
#include "unit.h"

#include "source_decode.h"
#include "source_mend.h"

#include <stdlib.h>

/* Macros, so that a literal may hold zero bytes. */
#define BECOMES(saved, expected) becomes(saved, sizeof(saved) - 1, expected)
#define STAYS(saved) BECOMES(saved, saved)
#define IS_BINARY(saved) assert_null(decode_source(saved, sizeof(saved) - 1))
#define LOST "\uFFFD"

static void becomes(const char *saved, size_t size, const char *expected)
{
    char *decoded = decode_source(saved, size);
    assert_non_null(decoded);
    char *mended = mend_source(decoded);
    assert_string_equal(mended, expected);
    free(mended);
    free(decoded);
}

static void wide_encodings_become_utf8(void **state)
{
    (void)state;
    BECOMES("\xEF\xBB\xBFx;\n", "x;\n");
    BECOMES("\xFF\xFEx\0;\0", "x;\n");
    BECOMES("\xFE\xFF\0x\0;", "x;\n");
    BECOMES("\xFF\xFE\0\0x\0\0\0", "x\n");
    BECOMES("\0\0\xFE\xFF\0\0\0x", "x\n");
    BECOMES("x\0;\0", "x;\n");
    BECOMES("\0x\0;", "x;\n");
    BECOMES("x\0\0\0;\0\0\0", "x;\n");
    BECOMES("\0\0\0x\0\0\0;", "x;\n");
    BECOMES("/\0/\0\x3D\xD8\x00\xDE", "//\U0001F600\n");
    BECOMES("/\0/\0\x3D\xD8x\0", "//" LOST "x\n");
}

static void every_line_ends_in_one_newline(void **state)
{
    (void)state;
    BECOMES("a\r\nb\rc\n\r\nd\\\r\r\ne", "a\nb\nc\n\nd\\\ne\n");
    BECOMES("a\r\n\x1A", "a\n");
    BECOMES("a\x1A\x1A\n", "a\n");
    BECOMES("\xFF\xFEx\0\x1A", "x\n");
    STAYS("");
}

static void binary_files_are_refused(void **state)
{
    (void)state;
    IS_BINARY("\177ELF\2\1\1\0\0\0\0\0\0\0\0\0");
    IS_BINARY("\x89PNG\r\n\x1A\n\0\0\0\rIHDR");
    IS_BINARY("\1\2\3\4\5\6");
    IS_BINARY("\0\0\0\0");
}

static void a_trail_byte_does_not_join_lines(void **state)
{
    (void)state;
    BECOMES("// \x94\\\nx\n", "// " LOST LOST "\nx\n"); /* Shift JIS */
    BECOMES("// \xB1\x94\\ \nx\n",
            "// " LOST LOST LOST " \nx\n");             /* its kana */
    BECOMES("// \xB3\\\nx\n", "// " LOST LOST "\nx\n"); /* Big5 */
    BECOMES("// \033$BG\\\033(B\nx\n",                  /* ISO-2022-JP */
            "// \033" LOST LOST LOST LOST "\033(B\nx\n");
}

static void a_real_continuation_still_does(void **state)
{
    (void)state;
    STAYS("// \u80FD\\\n\u00A0\n");
    STAYS("#define A /* \u00E9 */\\\n 1\n");
    BECOMES("// \xE9 \\\n\u00A0\n", "// " LOST " \\\n\u00A0\n");
    BECOMES("// \x94\x94\\\n\u00A0\n", "// " LOST LOST "\\\n\u00A0\n");
}

static void pasted_characters_become_ascii(void **state)
{
    (void)state;
    BECOMES("int\u00A0a\u3000=\u2009o\u200But\uFEFF;\n", "int a = out;\n");
    BECOMES("f\uFF08a\uFF0C\uFF11\uFF09\uFF1B\n", "f(a,1);\n");
    BECOMES("a \u2013 b \u2264 \u22121\n", "a - b <= -1\n");
    BECOMES("\u2018a\u2019 'b\u2019\n", "'a' 'b'\n");
    BECOMES("\u201C//\u00A0\u201D\u00A0;\n", "\"//\u00A0\" ;\n");
}

static void doubtful_characters_stay(void **state)
{
    (void)state;
    STAYS("a = \u2013i; i\u2014; b \u00D7 c; don\u2019t\n");
    STAYS("/\uFF0A a\n");
    STAYS("float \u03C0;\n");
}

static void literals_and_comments_stay(void **state)
{
    (void)state;
    STAYS("\"\u201Ca\u201D \\\"\u00A0\" '\"' \"\u200B\xE9\"\n");
    STAYS("\"a\\\n\u00A0\"\n");
    STAYS("/* \u2018a\u2019\n\u00A0 */ // \uFF1B\n");
    BECOMES("// it's\n\u00A0/* \" */\u00A0\n", "// it's\n /* \" */ \n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wide_encodings_become_utf8),
        cmocka_unit_test(every_line_ends_in_one_newline),
        cmocka_unit_test(binary_files_are_refused),
        cmocka_unit_test(a_trail_byte_does_not_join_lines),
        cmocka_unit_test(a_real_continuation_still_does),
        cmocka_unit_test(pasted_characters_become_ascii),
        cmocka_unit_test(doubtful_characters_stay),
        cmocka_unit_test(literals_and_comments_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
