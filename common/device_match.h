/* Which of a list of devices a value of OPENCL_DEVICE means. */
#ifndef WORKBOOK_DEVICE_MATCH_H
#define WORKBOOK_DEVICE_MATCH_H

#include "opencl_api.h"

struct device_index {
    cl_uint platform, device;
};

struct found_device {
    cl_device_id id;
    struct device_index index;
    cl_device_type type;
    char name[256], platform_name[256];
};

/* "GPU", "CPU", "accelerator" or "simulator". */
const char *device_kind(const struct found_device *device);

/* The best device that `wanted` describes, or NULL. An empty or NULL `wanted`
 * describes them all. */
const struct found_device *match_device(const struct found_device *devices,
                                        size_t count, const char *wanted);

#endif
