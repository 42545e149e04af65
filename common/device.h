/* Choose the device that a lesson runs on.
 *
 * OPENCL_DEVICE decides: gpu, cpu, PLATFORM:DEVICE indexes, or part of the
 * name of a device or its platform, in any letter case. Unset, the choice is a
 * real GPU, else a CPU, and a simulator only when there is nothing else. */
#ifndef WORKBOOK_DEVICE_H
#define WORKBOOK_DEVICE_H

#include "device_match.h"
#include "opencl_api.h"

/* The choice is made among this many platforms, and devices on each. */
enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

/* Print the chosen device's name and return it. With no match, list the
 * devices and exit with 1. */
cl_device_id choose_device(void);

/* The same choice, as positions in the lists that clGetPlatformIDs and
 * clGetDeviceIDs with CL_DEVICE_TYPE_ALL return. */
struct device_index choose_device_index(void);

/* Every device of every platform. Release the list with free. */
struct found_device *find_devices(size_t *count);

#endif
