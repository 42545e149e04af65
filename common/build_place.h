/* Recognise the names that drivers make up for a source that came as text. */
#ifndef WORKBOOK_BUILD_PLACE_H
#define WORKBOOK_BUILD_PLACE_H

#include <stdbool.h>
#include <stddef.h>

struct log_place {
    size_t length;       /* of the name and line number, as the log has them */
    size_t line, column; /* the column is 0 if the log gives none */
};

/* Does the text start with such a name and a line number, as in
 * "<kernel>:3:5"? The name of a real file, such as a header, does not count. */
bool read_log_place(const char *text, struct log_place *place);

#endif
