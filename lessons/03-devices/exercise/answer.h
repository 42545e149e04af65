#include "workbook.h"

cl_device_id roomiest_device(void);

/* The answer talks to the pretend machines in check.c, which the helpers that
 * search and ask can't reach. */
cl_int pretend_platform_ids(cl_uint room, cl_platform_id *list, cl_uint *count);
cl_int pretend_device_ids(cl_platform_id platform, cl_device_type type,
                          cl_uint room, cl_device_id *list, cl_uint *count);
cl_int pretend_device_info(cl_device_id device, cl_device_info what,
                           size_t room, void *value, size_t *size);
#define clGetPlatformIDs pretend_platform_ids
#define clGetDeviceIDs pretend_device_ids
#define clGetDeviceInfo pretend_device_info
#pragma GCC poison find_devices choose_device choose_device_index
#pragma GCC poison platform_string device_string device_version
