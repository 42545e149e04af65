#include "build_log.h"

#include "build_place.h"
#include "die.h"
#include "source_characters.h"
#include "source_map.h"
#include "source_scan.h"
#include "source_text.h"

#include <stdlib.h>
#include <string.h>

/* What may come just before a file's name. Elsewhere in a message, something
 * that looks like a name is the reader's own text. */
static const char *const openings[] = {
    "error: ", "warning: ", "note: ", "In file included from "};
static const char spelling[] = "<Spelling="; /* PoCL, for an error in a macro */

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

/* Is this the line with which a compiler points at a column? */
static bool is_caret_line(const char *line)
{
    line += strspn(line, " \t~|");
    return *line == '^' && strchr("\r\n", line[strspn(line, " ~^")]);
}

static void append_place(struct text *out, struct place place)
{
    char *text = format_string("%s:%zu", place.file, place.line);
    append_string(out, text);
    free(text);
}

/* Copy one line of the log with real names. Returns the first place in the
 * source that it mentions; that has line 0 if there is none. */
static struct log_place copy_message(struct text *out, const char *line,
                                     struct source source)
{
    const char *start = line;
    for (size_t i = 0; i < sizeof openings / sizeof openings[0]; i++)
        if (starts_with(line, openings[i]))
            start = line + strlen(openings[i]);

    struct log_place first = {0};
    for (const char *at = line; *at && *at != '\n';) {
        struct log_place found;
        struct place place = {NULL, 0};
        if (at == start && read_log_place(at, &found))
            place = find_place(source.origin, found.line);
        if (place.file) {
            append_place(out, place);
            at += found.length;
            if (!first.line)
                first = found;
        } else {
            if (starts_with(at, spelling))
                start = at + strlen(spelling);
            append_bytes(out, at++, 1);
        }
    }
    append_string(out, "\n");
    return first;
}

static bool is_continuation_byte(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Show a line, or the part of a long one that is near the column. */
static void quote_line(struct text *out, const char *line, size_t column)
{
    enum { REACH = 120 };
    size_t length = strcspn(line, "\n");
    size_t caret = column > 0 && column <= length + 1 ? column - 1 : 0;
    size_t from = caret > REACH ? caret - REACH : 0;
    size_t to = length - caret > REACH ? caret + REACH : length;
    while (from > 0 && is_continuation_byte(line[from]))
        from--;
    while (is_continuation_byte(line[to]))
        to++;
    append_bytes(out, line + from, to - from);
    append_string(out, "\n");
    if (column != caret + 1)
        return;
    for (size_t i = from; i < caret; i++)
        if (!is_continuation_byte(line[i]))
            append_string(out, line[i] == '\t' ? "\t" : " ");
    append_string(out, "^\n");
}

/* Name the first foreign character in the code of each line in `mentioned`. */
static void name_characters(struct text *out, struct source source,
                            bool *mentioned)
{
    size_t line = 1;
    for (const char *at = source.text; *at;) {
        unsigned char byte = (unsigned char)*at;
        if (mentioned[line] &&
            (byte > '~' || byte < '\t' || (byte > '\r' && byte < ' '))) {
            char *character = describe_character(at);
            append_place(out, find_place(source.origin, line));
            append_string(out, ": note: this line holds ");
            append_string(out, character);
            append_string(out, ". Retype it in plain ASCII.\n");
            free(character);
            mentioned[line] = false;
        }
        const char *end = skip_piece(at);
        line += count_newlines(at, (size_t)(end - at));
        at = end;
    }
}

char *rewrite_build_log(const char *log, struct source source)
{
    if (!source.text)
        source = (struct source){"", NULL};
    size_t line_count = count_newlines(source.text, strlen(source.text)) + 1;
    bool *mentioned = allocate(line_count + 1, sizeof *mentioned);
    const char **lines = allocate(line_count + 1, sizeof *lines);
    lines[1] = source.text;
    for (size_t i = 2; i <= line_count; i++)
        lines[i] = next_line(lines[i - 1]);

    struct text out = empty_text();
    size_t last_shown = 0;
    const char *end = log + strlen(log);
    while (end > log && strchr(" \r\n", end[-1]))
        end--;
    for (const char *at = log; at < end; at = next_line(at)) {
        struct log_place place = copy_message(&out, at, source);
        if (place.line == 0 || place.line > line_count ||
            starts_with(at, "In file"))
            continue;
        bool driver_quotes = is_caret_line(next_line(next_line(at)));
        if (!driver_quotes && place.line != last_shown)
            quote_line(&out, lines[place.line], place.column);
        last_shown = place.line;
        mentioned[place.line] = true;
    }
    name_characters(&out, source, mentioned);
    free(lines);
    free(mentioned);
    return out.bytes;
}
