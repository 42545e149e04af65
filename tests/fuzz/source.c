/* source SEED ROUNDS: mutate kernel files at random, and check what must hold
 * of the loader whatever it is given. It writes main.cl and part.h in the
 * working directory, and after a failure they hold the input. */
#include "build_log.h"
#include "die.h"
#include "random.h"
#include "source_decode.h"
#include "source_include.h"
#include "source_map.h"
#include "source_mend.h"
#include "source_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                     \
    ((condition) ? (void)0 : die("line %d: not true: %s", __LINE__, #condition))
#define PICK(list) (list)[random_bits() % (sizeof(list) / sizeof(list)[0])]

static const char *const seeds[] = {
    "#include \"part.h\"\nkernel void k(global int *o) { *o = 'a'; } // end\n",
    "#pragma once\n/* two\nlines */ #include \"main.cl\"\nint a = \\\n1;\n",
    "#ifndef A\n#define A\nconstant char s[] = \"a\\\"//\";\n#endif\n",
    "error: /t/tempfile_a.cl:2:3 <Spelling=input.cl:1:9>: a\n<kernel>:1:70:\n",
};

/* clang-format off */
static const char *const pieces[] = {
    "\n", "\r", "\r\n", "\\", "\\\n", "\\ \n", "/*", "*/", "//", "/", "\"", "'",
    " ", "#", ":", "9", "\x1A", "\033$B", "\x94\\", "\xE9", "\xFF\xFE", "\uFEFF",
    "\u00A0", "\u200B", "\u2018", "\u2019", "\u201C", "\u201D", "\u2013",
    "\u2026", "\uFF0F", "\uFF0A", "\uFF03", "\U0001F600", "\", line 1",
    "\n#include \"part.h\"\n", "\n#include \".\"\n", "\n#pragma once\n"};
/* clang-format on */

/* Replace a few stretches of a seed with pieces or random bytes. */
static struct text mutant(void)
{
    struct text text = empty_text();
    append_string(&text, PICK(seeds));
    for (int changes = random_int(0, 8); changes > 0; changes--) {
        size_t from = random_bits() % (text.length + 1);
        size_t to = from + random_bits() % 4;
        if (to > text.length)
            to = text.length;
        struct text next = empty_text();
        append_bytes(&next, text.bytes, from);
        unsigned char byte = (unsigned char)random_bits();
        if (random_int(0, 7) == 0)
            append_bytes(&next, &byte, 1);
        else
            append_string(&next, PICK(pieces));
        append_bytes(&next, text.bytes + to, text.length - to);
        free(text.bytes);
        text = next;
    }
    return text;
}

static size_t lines_in(const char *text)
{
    return count_newlines(text, strlen(text));
}

static void append_unit(struct text *text, uint32_t unit, int width, bool big)
{
    for (int i = 0; i < width; i++) {
        unsigned char byte = (unit >> 8 * (big ? width - 1 - i : i)) & 0xFF;
        append_bytes(text, &byte, 1);
    }
}

/* UTF-8 text means the same when it is saved as UTF-16 or UTF-32. */
static void check_wide(struct text saved, const char *decoded)
{
    int width = random_int(0, 1) ? 2 : 4;
    bool big = random_int(0, 1);
    struct text wide = empty_text();
    if (!starts_with(saved.bytes, "\uFEFF"))
        append_unit(&wide, 0xFEFF, width, big);
    size_t length = 1;
    for (size_t i = 0; i < saved.length && length; i += length) {
        uint32_t code;
        length = saved.bytes[i] ? read_character(saved.bytes + i, &code) : 0;
        if (length && width == 2 && code > 0xFFFF) {
            append_unit(&wide, 0xD800 + ((code - 0x10000) >> 10), width, big);
            code = 0xDC00 + (code & 0x3FF);
        }
        if (length)
            append_unit(&wide, code, width, big);
    }
    if (length) {
        char *again = decode_source(wide.bytes, wide.length);
        REQUIRE(again && strcmp(again, decoded) == 0);
        free(again);
    }
    free(wide.bytes);
}

/* Save a mutant, and return the text that the loader should make of it. */
static char *save_mutant(const char *path)
{
    struct text saved = mutant();
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    REQUIRE(fwrite(saved.bytes, 1, saved.length, file) == saved.length);
    REQUIRE(fclose(file) == 0);

    char *decoded = decode_source(saved.bytes, saved.length), *mended = NULL;
    if (decoded) {
        REQUIRE(!strchr(decoded, '\r'));
        REQUIRE(!*decoded || decoded[strlen(decoded) - 1] == '\n');
        check_wide(saved, decoded);
        mended = mend_source(decoded);
        REQUIRE(lines_in(mended) == lines_in(decoded));
        bool ascii = true;
        for (const char *c = decoded; *c; c++)
            ascii = ascii && !(*c & 0x80);
        REQUIRE(!ascii || strcmp(mended, decoded) == 0);
    }
    free(decoded);
    free(saved.bytes);
    return mended;
}

/* Each line is the one that the map says it is, or one of the loader's own. */
static void check_map(struct source source, const char *main_text,
                      const char *part_text)
{
    size_t number = 1;
    for (const char *at = source.text; *at; at = strchr(at, '\n') + 1) {
        struct place place = find_place(source.origin, number++);
        REQUIRE(place.file);
        if (*at == '\n' || starts_with(at, "#define PRAGMA_ONCE_") ||
            starts_with(at, "#ifndef PRAGMA_ONCE_") ||
            starts_with(at, "#endif\n") || starts_with(at, "#error this"))
            continue;
        const char *line = strstr(place.file, "part.h") ? part_text : main_text;
        REQUIRE(line && place.line <= lines_in(line));
        for (size_t i = 1; i < place.line; i++)
            line = strchr(line, '\n') + 1;
        REQUIRE(strncmp(at, line, strcspn(at, "\n") + 1) == 0);
    }
    REQUIRE(!find_place(source.origin, number).file);
}

/* A line of the log is never lost, whatever comes before it. */
static void check_log(struct source source)
{
    struct text log = mutant();
    log.length = strlen(log.bytes);
    append_string(&log, "\n<kernel>:1:2: error: last\n");
    char *rewritten = rewrite_build_log(log.bytes, source);
    struct place first = find_place(source.origin, 1);
    char *last =
        format_string("\n%s:%zu:2: error: last\n", first.file, first.line);
    REQUIRE(strstr(rewritten, last));
    REQUIRE(lines_in(rewritten) >= lines_in(log.bytes));
    free(last);
    free(rewritten);
    free(log.bytes);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        die_usage("Usage: source SEED ROUNDS");
    seed_random(strtoull(argv[1], NULL, 10));
    long rounds = strtol(argv[2], NULL, 10), loaded = 0;
    for (long round = 0; round < rounds; round++) {
        char *main_text = save_mutant("main.cl");
        char *part_text = save_mutant("part.h");
        struct source source;
        char *problem = load_source("main.cl", "main.cl", &source);
        REQUIRE(!problem != !source.text);
        if (source.text) {
            check_map(source, main_text, part_text);
            check_log(source);
            loaded++;
        }
        free_source(source);
        free(problem);
        free(part_text);
        free(main_text);
    }
    REQUIRE(loaded > rounds / 2); /* or the checks above had little to do */
    printf("%ld rounds, %ld loaded\n", rounds, loaded);
    return 0;
}
