/* Exercise 02: does a platform have an extension?
 *
 * Return whether `name` is one of the names in the platform's list of
 * extensions. The list can be of any length, with one or more spaces between
 * names. Only a whole name counts: cl_khr_spirv_queries is not cl_khr_spir.
 * Free whatever you allocate.
 *
 * The checker hands you pretend platforms, which only clGetPlatformInfo can
 * question. The helper platform_string is not available here.
 *
 * This version works on many machines, and has two mistakes. */
#include "workbook.h"

bool platform_has_extension(cl_platform_id platform, const char *name)
{
    char list[256];
    CL_CHECK(clGetPlatformInfo(platform, CL_PLATFORM_EXTENSIONS, sizeof list,
                               list, NULL));
    return strstr(list, name) != NULL;
}
