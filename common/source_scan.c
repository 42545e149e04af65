#include "source_scan.h"

#include <string.h>

const char *skip_splices(const char *at)
{
    while (*at == '\\') {
        /* Compilers forgive spaces between the backslash and the newline. */
        const char *end = at + 1 + strspn(at + 1, " \t");
        if (*end != '\n')
            break;
        at = end + 1;
    }
    return at;
}

const char *skip_comment(const char *at)
{
    if (*at != '/')
        return at;
    const char *c = skip_splices(at + 1);
    if (*c == '/') {
        while (*c && *c != '\n')
            c = skip_splices(c + 1);
        return c;
    }
    if (*c != '*')
        return at;
    for (c++; *c; c++)
        if (*c == '*' && *skip_splices(c + 1) == '/')
            return skip_splices(c + 1) + 1;
    return NULL;
}

const char *skip_literal(const char *at)
{
    if (*at != '"' && *at != '\'')
        return at;
    const char *c = skip_splices(at + 1);
    while (*c && *c != '\n' && *c != *at) {
        if (*c == '\\')
            c = skip_splices(c + 1);
        if (*c && *c != '\n')
            c = skip_splices(c + 1);
    }
    return *c == *at ? c + 1 : c;
}

const char *skip_piece(const char *at)
{
    const char *end = skip_comment(at);
    if (!end)
        return at + strlen(at);
    if (end == at)
        end = skip_literal(at);
    if (end == at)
        end = skip_splices(at);
    return end == at && *at ? at + 1 : end;
}

const char *skip_blanks(const char *at)
{
    while (*at && (strchr(" \t\v\f", *at) || skip_comment(at) != at ||
                   skip_splices(at) != at))
        at = skip_piece(at);
    return at;
}
