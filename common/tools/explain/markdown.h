/* Every error, as the body of the book's appendix. */
#ifndef EXPLAIN_MARKDOWN_H
#define EXPLAIN_MARKDOWN_H

void print_markdown(void);

#endif
