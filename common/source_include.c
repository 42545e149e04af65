#include "source_include.h"

#include "die.h"
#include "source_file.h"
#include "source_map.h"
#include "source_scan.h"
#include "source_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 200, MAX_INCLUDES = 20000 };

/* A file that has said `#pragma once`. The compiler sees one text and can't
 * obey that, so a macro of ours stands in for it. */
struct once {
    struct once *next;
    char *identity;
    int number;
};

struct loader {
    struct text text;
    struct line_map *map;
    struct once *once;
    size_t bytes_left;
    int includes;
    char *problem;
};

/* A file that is being pasted in. */
struct file {
    const struct file *includer;
    const char *path;
    const char *identity; /* the same for every path to this file */
    struct place place;
    int depth;
    bool guarded; /* so including it from within itself adds nothing */
};

static void paste_file(struct loader *loader, struct file *file);

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

/* What follows `word`, or NULL if the text starts with something else. */
static const char *after_word(const char *at, const char *word)
{
    bool found = at && starts_with(at, word) && word_length(at) == strlen(word);
    return found ? skip_blanks(at + strlen(word)) : NULL;
}

static const char *after_directive(const char *line, const char *name)
{
    line = skip_blanks(line);
    return *line == '#' ? after_word(skip_blanks(line + 1), name) : NULL;
}

static const char *skip_empty_lines(const char *at)
{
    for (at = skip_blanks(at); *at == '\n'; at = skip_blanks(at + 1))
        continue;
    return at;
}

/* Does the text open with `#ifndef X` and `#define X`? */
static bool has_guard(const char *text)
{
    const char *tested = after_directive(skip_empty_lines(text), "ifndef");
    if (!tested)
        return false;
    size_t length = word_length(tested);
    const char *defined =
        after_directive(skip_empty_lines(tested + length), "define");
    return defined && word_length(defined) == length &&
           strncmp(tested, defined, length) == 0;
}

static void add_lines(struct loader *loader, struct place from,
                      const char *lines, size_t length)
{
    append_bytes(&loader->text, lines, length);
    map_lines(loader->map, from, count_newlines(lines, length));
}

/* Add a line of the loader's own, and release it. */
static void add_directive(struct loader *loader, struct place from, char *line)
{
    add_lines(loader, from, line, strlen(line));
    free(line);
}

static struct once *find_once(const struct loader *loader, const char *identity)
{
    struct once *once = loader->once;
    while (once && strcmp(once->identity, identity) != 0)
        once = once->next;
    return once;
}

static void pragma_once(struct loader *loader, struct file *file)
{
    struct once *once = find_once(loader, file->identity);
    if (!once) {
        once = allocate(1, sizeof *once);
        *once = (struct once){loader->once, format_string("%s", file->identity),
                              loader->once ? loader->once->number + 1 : 1};
        loader->once = once;
    }
    file->guarded = true;
    add_directive(loader, file->place,
                  format_string("#define PRAGMA_ONCE_%d\n", once->number));
}

/* The path of the quoted name, in the folder of the file `beside`. */
static char *path_beside(const char *beside, const char *quoted)
{
    int length = (int)strcspn(quoted + 1, "\""), folder = 0;
    bool absolute = quoted[1] == '/' || (length > 2 && quoted[2] == ':');
    for (int i = 0; beside[i] && !absolute; i++)
        if (beside[i] == '/' || beside[i] == '\\')
            folder = i + 1;
    return format_string("%.*s%.*s", folder, beside, length, quoted + 1);
}

static void paste_included(struct loader *loader, struct file *file)
{
    struct place directive = file->includer->place;
    int times_open = 0;
    for (const struct file *f = file->includer; f; f = f->includer) {
        if (strcmp(f->identity, file->identity) != 0)
            continue;
        if (f->guarded)
            return;
        times_open++;
    }
    /* A cycle goes round once, in case some other `#if` ends it. If none does,
     * the compiler reaches this line. */
    if (times_open == 2) {
        add_directive(loader, directive,
                      format_string("#error this file includes itself, "
                                    "and needs an include guard\n"));
        return;
    }
    if (file->depth > MAX_DEPTH || ++loader->includes > MAX_INCLUDES) {
        loader->problem = format_string(
            "%s:%zu: too many includes: the limit is %d, nested %d deep.",
            directive.file, directive.line, MAX_INCLUDES, MAX_DEPTH);
        return;
    }
    const struct once *once = find_once(loader, file->identity);
    if (once)
        add_directive(loader, directive,
                      format_string("#ifndef PRAGMA_ONCE_%d\n", once->number));
    paste_file(loader, file);
    if (once)
        add_directive(loader, directive, format_string("#endif\n"));
}

/* False if the line is left for the compiler: it is no `#include "x"`, or x is
 * not here. It may be under `#if 0`, or in a folder named with -I. */
static bool include(struct loader *loader, const struct file *includer,
                    const char *line)
{
    const char *quoted = after_directive(line, "include");
    if (!quoted || *quoted != '"')
        return false;
    size_t length = strcspn(quoted + 1, "\"\n");
    if (length == 0 || quoted[1 + length] != '"' ||
        *skip_blanks(quoted + length + 2) != '\n')
        return false;

    char *path = path_beside(includer->path, quoted);
    char *name = path_beside(includer->place.file, quoted);
    bool found = path_kind(path) != PATH_MISSING;
    if (found) {
        char *identity = real_path(path);
        struct file file = {.includer = includer,
                            .path = path,
                            .identity = identity ? identity : path,
                            .place = {name, 1},
                            .depth = includer->depth + 1};
        paste_included(loader, &file);
        free(identity);
    }
    free(name);
    free(path);
    return found;
}

/* Paste a line as the preprocessor sees it, which comments and splices may
 * spread over several. Returns where the next one starts. */
static const char *paste_line(struct loader *loader, struct file *file,
                              const char *line)
{
    const char *end = line;
    for (; *end && *end != '\n'; end = skip_piece(end)) {
        /* Pasted in, it would swallow the includer's lines as well. */
        if (file->includer && !skip_comment(end)) {
            loader->problem = format_string(
                "%s:%zu: this comment is never closed.", file->place.file,
                file->place.line + count_newlines(line, (size_t)(end - line)));
            return end;
        }
    }
    bool ends_in_splice = *end != '\n';
    end += *end == '\n';

    size_t length = (size_t)(end - line);
    if (after_word(after_directive(line, "pragma"), "once")) {
        pragma_once(loader, file);
    } else if (!include(loader, file, line)) {
        add_lines(loader, file->place, line, length);
        if (ends_in_splice && file->includer)
            add_lines(loader, file->place, "\n", 1);
    }
    file->place.line += count_newlines(line, length);
    return end;
}

static void paste_file(struct loader *loader, struct file *file)
{
    const char *reason;
    char *text = read_source_file(file->path, &loader->bytes_left, &reason);
    if (text) {
        file->guarded = has_guard(text);
        for (const char *line = text; *line && !loader->problem;)
            line = paste_line(loader, file, line);
        free(text);
    } else if (file->includer) {
        struct place directive = file->includer->place;
        loader->problem =
            format_string("%s:%zu: can't include %s: %s.", directive.file,
                          directive.line, file->place.file, reason);
    } else {
        loader->problem = format_string("Can't read the kernel file %s: %s.",
                                        file->path, reason);
    }
}

char *load_source(const char *path, const char *name, struct source *source)
{
    struct loader loader = {.text = empty_text(),
                            .map = new_line_map(),
                            .bytes_left = MAX_SOURCE_BYTES};
    char *identity = real_path(path);
    struct file file = {.path = path,
                        .identity = identity ? identity : path,
                        .place = {name, 1}};
    paste_file(&loader, &file);
    free(identity);
    while (loader.once) {
        struct once *once = loader.once;
        loader.once = once->next;
        free(once->identity);
        free(once);
    }

    /* Some drivers refuse a source with no bytes at all. */
    if (loader.text.length == 0)
        add_lines(&loader, (struct place){name, 1}, "\n", 1);
    *source = (struct source){loader.text.bytes, loader.map};
    if (loader.problem) {
        free_source(*source);
        *source = (struct source){NULL, NULL};
    }
    return loader.problem;
}
