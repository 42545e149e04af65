/* Undo what pasting and older encodings do to a kernel. */
#ifndef WORKBOOK_SOURCE_MEND_H
#define WORKBOOK_SOURCE_MEND_H

/* A copy of decoded text in which look-alike characters in the code are ASCII
 * and comments are UTF-8. Every line keeps its number, and every literal its
 * bytes. A character in doubt stays: it may be under `#if 0`, and if the
 * compiler objects, the build log names it. Release the result with free. */
char *mend_source(const char *text);

#endif
