/* Exercise 02: does a platform have an extension? */
#include "workbook.h"

bool platform_has_extension(cl_platform_id platform, const char *name)
{
    size_t size;
    CL_CHECK(
        clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, 0, NULL, &size));
    char *list = allocate(size, 1);
    CL_CHECK(
        clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, size, list, NULL));

    /* The list is our own copy, so strtok may cut it into names. */
    bool found = false;
    for (char *word = strtok(list, " "); word; word = strtok(NULL, " "))
        found = found || strcmp(word, name) == 0;
    free(list);
    return found;
}
