#include "workbook.h"

bool platform_has_extension(cl_platform_id platform, const char *name);

/* The answer talks to a pretend driver in check.c, which the helper that would
 * do the asking for it can't reach. */
cl_int pretend_platform_info(cl_platform_id platform, cl_platform_info what,
                             size_t room, void *value, size_t *size);
#define clGetPlatformInfo pretend_platform_info
#pragma GCC poison platform_string

/* check.c counts the blocks of memory that the answer takes and gives back. */
void *watched_allocate(size_t count, size_t size);
void *watched_malloc(size_t size);
void watched_free(void *block);
#define allocate watched_allocate
#define calloc watched_allocate
#define malloc watched_malloc
#define free watched_free
