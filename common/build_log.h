/* Make every driver's build log speak of the reader's own files. */
#ifndef WORKBOOK_BUILD_LOG_H
#define WORKBOOK_BUILD_LOG_H

#include "source.h"

/* The whole log, with real file names and lines. A message is followed by the
 * line that it is about, and by the name of any character there that is not
 * ASCII. Release the result with free. */
char *rewrite_build_log(const char *log, struct source source);

#endif
