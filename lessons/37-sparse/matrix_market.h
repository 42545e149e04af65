/* Read a Matrix Market file, plain or gzipped. After a banner and comments
 * comes a line with the rows, the columns and the entries, and then a line for
 * each entry, with its row and column counted from 1:
 *
 *     %%MatrixMarket matrix coordinate real symmetric
 *     2 2 2
 *     1 1 4.0
 *     2 1 -1.5 */
#ifndef MATRIX_MARKET_H
#define MATRIX_MARKET_H

#include "csr.h"
#include "progress.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <stdarg.h>
#include <zlib.h>

enum { LONGEST_LINE = 1024, MOST_IGNORED_BYTES = 1 << 26, MOST_WORDS = 6 };

struct entry {
    cl_uint row, column;
    float value;
};

struct reader {
    gzFile file;
    size_t line, ignored_bytes;
    char text[LONGEST_LINE + 1], *words[MOST_WORDS]; /* in lower case */
    int word_count;
    char error[256]; /* the first, or empty */

    bool dense, pattern;
    int mirror; /* 1 if symmetric, -1 if skew-symmetric, else 0 */
    size_t rows, columns, promised;
    struct entry *entries;
    size_t count, room;
};

/* Keep the reason unless there is an earlier one, and return false. */
static inline bool refuse(struct reader *in, const char *format, ...)
{
    if (in->error[0])
        return false;
    int start = in->line ? sprintf(in->error, "line %zu: ", in->line) : 0;
    va_list values;
    va_start(values, format);
    vsnprintf(in->error + start, sizeof in->error - start, format, values);
    va_end(values);
    return false;
}

/* Lines end in LF, CRLF or CR. Of a long comment only the start is kept. */
static inline bool read_line(struct reader *in)
{
    size_t length = 0;
    int c, status;
    in->line++;
    while ((c = gzgetc(in->file)) >= 0 && c != '\n' && c != '\r') {
        if (c == 0)
            return refuse(in, "this is not plain text. Unpack an archive such "
                              "as .tar.gz or .zip, and save UTF-16 as UTF-8");
        if (length < LONGEST_LINE)
            in->text[length++] = (char)(isspace(c)   ? ' '
                                        : isprint(c) ? tolower(c)
                                                     : '?');
        else if (in->text[0] != '%' || ++in->ignored_bytes > MOST_IGNORED_BYTES)
            return refuse(in, "the line is too long");
    }
    in->text[length] = '\0';
    if (c == '\r' && (c = gzgetc(in->file)) >= 0 && c != '\n')
        gzungetc(c, in->file);
    if (c < 0 && (gzerror(in->file, &status), status != Z_OK))
        return refuse(in, status == Z_ERRNO ? "it can't be read"
                                            : "the compressed data is damaged "
                                              "or cut short");
    in->line -= c < 0 && length == 0;
    return c >= 0 || length > 0;
}

static inline void split_words(struct reader *in, char *text)
{
    in->word_count = 0;
    for (char *word = strtok(text, " "); word && in->word_count < MOST_WORDS;
         word = strtok(NULL, " "))
        in->words[in->word_count++] = word;
}

/* The words of the next line that has any before a comment. */
static inline bool read_words(struct reader *in)
{
    while (read_line(in)) {
        size_t length = strlen(in->text);
        in->text[strcspn(in->text, "%")] = '\0';
        split_words(in, in->text);
        if (in->word_count > 0)
            return true;
        if ((in->ignored_bytes += length + 1) > MOST_IGNORED_BYTES)
            return refuse(in, "over 64 MiB are comments or blank lines");
    }
    return false;
}

/* Which of the `choices`, each of which ends in a space, is `word`? Or -1. */
static inline int which(const char *word, const char *choices)
{
    for (int i = 0; *choices; i++, choices = strchr(choices, ' ') + 1)
        if (!strncmp(choices, word, strlen(word)) &&
            choices[strlen(word)] == ' ')
            return i;
    return -1;
}

static inline bool read_banner(struct reader *in)
{
    if (!read_line(in))
        return refuse(in, "the file is empty");
    split_words(in, in->text + strspn(in->text, "?% ")); /* a byte-order mark */
    if (in->word_count == 0 || which(in->words[0], "matrixmarket ") < 0)
        return refuse(in, "this is not a Matrix Market file, which starts with "
                          "%%%%MatrixMarket");
    if (in->word_count != 5)
        return refuse(in, "the banner needs four words, such as \"matrix "
                          "coordinate real general\"");
    static const char *const choices[] = {
        "matrix ", "coordinate array ", "pattern real integer double ",
        "general symmetric skew-symmetric hermitian "};
    int chosen[4];
    for (int i = 0; i < 4; i++)
        if ((chosen[i] = which(in->words[i + 1], choices[i])) < 0)
            return refuse(
                in, "\"%.40s\" is not supported. The choices are: %.*s",
                in->words[i + 1], (int)strlen(choices[i]) - 1, choices[i]);
    in->dense = chosen[1] == 1;
    in->pattern = chosen[2] == 0;
    in->mirror = chosen[3] == 2 ? -1 : chosen[3] > 0;
    return !(in->dense && in->pattern) || refuse(in, "an array needs values");
}

/* As a double, a number of any length is too large instead of wrapping round.
 */
static inline bool read_whole(struct reader *in, const char *word,
                              double *value)
{
    *value = strtod(word, NULL);
    return !word[strspn(word, "0123456789")] ||
           refuse(in, "\"%.40s\" is not a whole number from 0 up", word);
}

/* `most` bounds the rows, the columns and the entries. */
static inline bool read_sizes(struct reader *in, size_t most)
{
    if (!read_words(in) || in->word_count != 3 - in->dense)
        return refuse(in, "expected the numbers of rows%s",
                      in->dense ? " and columns" : ", columns and entries");
    double sizes[3] = {0};
    for (int i = 0; i < in->word_count; i++)
        if (!read_whole(in, in->words[i], &sizes[i]))
            return false;
    if (sizes[0] < 1 || sizes[1] < 1)
        return refuse(in, "a matrix needs a row and a column");
    if (in->mirror && sizes[0] != sizes[1])
        return refuse(in, "a symmetric matrix must be square");
    if (in->dense)
        sizes[2] = in->mirror ? sizes[0] * (sizes[0] + in->mirror) / 2
                              : sizes[0] * sizes[1];
    double entries = in->mirror ? 2 * sizes[2] : sizes[2];
    if (fmax(fmax(sizes[0], sizes[1]), entries) > (double)most)
        return refuse(in,
                      "too large: %.12g x %.12g with up to %.12g entries, "
                      "and there is room for %zu of each",
                      sizes[0], sizes[1], entries, most);
    in->rows = (size_t)sizes[0];
    in->columns = (size_t)sizes[1];
    in->promised = (size_t)sizes[2];
    return true;
}

static inline bool read_index(struct reader *in, int word, size_t most,
                              cl_uint *index)
{
    double value;
    if (!read_whole(in, in->words[word], &value))
        return false;
    if (value < 1 || value > (double)most)
        return refuse(in, "%s %.40s is not from 1 to %zu",
                      word ? "column" : "row", in->words[word], most);
    *index = (cl_uint)value - 1;
    return true;
}

static inline bool read_value(struct reader *in, char *word, float *value)
{
    char *end = strchr(word, 'd'); /* Fortran writes 1.5D+03 */
    if (end && end > word && !word[strspn(word, "0123456789+-.d")])
        *end = 'e';
    double number = strtod(word, &end);
    if (*end || isnan(number))
        return refuse(in, "\"%.40s\" is not a number", word);
    if (fabs(number) > FLT_MAX)
        return refuse(in, "%.40s is too large for a float", word);
    *value = (float)number;
    return true;
}

/* Memory grows with what is really there, whatever the file has promised. */
static inline bool keep(struct reader *in, struct entry entry)
{
    if (in->count == in->room) {
        in->room = 2 * in->room + 1024;
        struct entry *more = realloc(in->entries, in->room * sizeof entry);
        if (!more)
            return refuse(in, "out of host memory");
        in->entries = more;
    }
    in->entries[in->count++] = entry;
    return true;
}

/* An array has values alone, column after column. A symmetric file has one
 * triangle, and the other is its mirror image. */
static inline bool read_entries(struct reader *in)
{
    int words = in->dense ? 1 : in->pattern ? 2 : 3;
    struct entry e = {.row = in->mirror < 0, .value = 1};
    bool above = false, below = false;
    for (size_t i = 0; i < in->promised; i++) {
        if (i % (1 << 18) == 1 << 17)
            show_progress("Read %zu of %zu entries", i, in->promised);
        if (!read_words(in))
            return refuse(in, "the file ends after %zu of its %zu entries", i,
                          in->promised);
        if (in->word_count != words)
            return refuse(in, "an entry should have %d number%s", words,
                          words > 1 ? "s" : "");
        if (!in->dense && !(read_index(in, 0, in->rows, &e.row) &&
                            read_index(in, 1, in->columns, &e.column)))
            return false;
        if (!in->pattern && !read_value(in, in->words[words - 1], &e.value))
            return false;
        above |= e.row < e.column;
        below |= e.row > e.column;
        if (in->mirror && above && below)
            return refuse(in, "a symmetric file holds one triangle, and this "
                              "has entries in both");
        struct entry image = {e.column, e.row, e.value * (float)in->mirror};
        if (!keep(in, e) ||
            (in->mirror && e.row != e.column && !keep(in, image)))
            return false;
        if (in->dense && ++e.row == in->rows) {
            e.column++;
            e.row = in->mirror ? e.column + (in->mirror < 0) : 0;
        }
    }
    if (read_words(in))
        refuse(in, "there are more than the %zu entries promised",
               in->promised);
    return !in->error[0];
}

/* Sort the entries by row, as in lesson 29: count, scan and scatter. */
static inline struct csr compress_rows(const struct reader *in)
{
    struct csr a = csr_allocate(in->rows, in->columns, in->count);
    for (size_t i = 0; i < in->count; i++)
        a.starts[in->entries[i].row]++;
    for (size_t row = 0; row < in->rows; row++)
        a.starts[row + 1] += a.starts[row];
    for (size_t i = in->count; i-- > 0;) {
        cl_uint place = --a.starts[in->entries[i].row];
        a.indices[place] = in->entries[i].column;
        a.values[place] = in->entries[i].value;
    }
    return a;
}

/* NULL, or why the file can't be read: a string to free. */
static inline char *read_matrix(const char *path, size_t most, struct csr *a)
{
    if (path_kind(path) == PATH_FOLDER)
        return format_string("it is a folder");
    struct reader in = {.file = gzopen(path, "rb")};
    if (!in.file)
        return format_string("%s", strerror(errno));
    bool whole = read_banner(&in) && read_sizes(&in, most) && read_entries(&in);
    gzclose(in.file);
    if (whole)
        *a = compress_rows(&in);
    free(in.entries);
    return whole ? NULL : format_string("%s", in.error);
}

/* Or exit with 1. The lesson has 9 buffers, and reading takes the host as much
 * as 13 more. */
static inline struct csr load_matrix(const char *path, cl_device_id device)
{
    struct csr a = {0};
    char *error =
        read_matrix(path, most_items(device, 9, 13, INT32_MAX - 1, 4), &a);
    clear_progress();
    if (error)
        die("Can't read %s: %s.", path, error);

    /* The lesson multiplies by numbers from -1 to 1. No sum may overflow. */
    for (size_t row = 0; row < a.rows; row++) {
        double sum = 0;
        for (cl_uint i = a.starts[row]; i < a.starts[row + 1]; i++)
            sum += fabsf(a.values[i]);
        if (sum > FLT_MAX)
            die("Can't use %s: the sizes of row %zu's values add up to %.1e,\n"
                "which is too large for a float.",
                path, row + 1, sum);
    }
    return a;
}

#endif
