/* For programs that use calls newer than OpenCL 1.2. */
#ifndef WORKBOOK_API_VERSION_H
#define WORKBOOK_API_VERSION_H

#include "opencl_api.h"

/* The newest OpenCL that both the device and its platform have: 120 for 1.2,
 * 300 for 3.0. A call from a later version may crash inside the loader. */
int api_version(cl_device_id device);

#endif
