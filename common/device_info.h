/* Questions to a device that lessons 02, 03 and 13 ask the long way. Each
 * exits with 1 if the driver refuses to answer. */
#ifndef WORKBOOK_DEVICE_INFO_H
#define WORKBOOK_DEVICE_INFO_H

#include "opencl_api.h"

#include <stdbool.h>

/* A string property, such as the name. Release it with free. */
char *platform_string(cl_platform_id platform, cl_platform_info what);
char *device_string(cl_device_id device, cl_device_info what);

bool device_has_extension(cl_device_id device, const char *extension);

/* The device's OpenCL version: 120 for 1.2, 300 for 3.0. */
int device_version(cl_device_id device);

/* The largest power of two, up to `wanted`, that `kernel` can have as the size
 * of a one-dimensional work-group on `device`. */
size_t fit_group_size(cl_kernel kernel, cl_device_id device, size_t wanted);

/* Exit with 1 unless `device` has room for `buffers` buffers of `count` items
 * each. Some drivers create a buffer of any size and fail only at its first
 * use, so ask before creating. */
void require_memory(cl_device_id device, size_t buffers, size_t count,
                    size_t item_size);

#endif
