/* Every helper that the lessons share, in one include. */
#ifndef WORKBOOK_H
#define WORKBOOK_H

#include "opencl_api.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "arguments.h"
#include "build.h"
#include "check.h"
#include "compare.h"
#include "device.h"
#include "device_info.h"
#include "die.h"
#include "random.h"
#include "source.h"
#include "system.h"

#ifdef __cplusplus
}
#endif

#endif
