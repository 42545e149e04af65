/* The OpenCL header, at version 1.2 unless the includer asked for another. */
#ifndef WORKBOOK_OPENCL_API_H
#define WORKBOOK_OPENCL_API_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#endif
