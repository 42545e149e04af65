#include "api_version.h"

#include "check.h"
#include "device_info.h"
#include "die.h"

#include <stdlib.h>
#include <string.h>

static int platform_version(cl_platform_id platform)
{
    /* The text is "OpenCL 3.0", then whatever the vendor likes. */
    char *text = platform_string(platform, CL_PLATFORM_VERSION);
    char *end;
    long major = strtol(text + strcspn(text, " "), &end, 10);
    if (*end != '.')
        die("The platform's version, \"%s\", holds no number.", text);
    long minor = strtol(end + 1, NULL, 10);
    free(text);
    return (int)(100 * major + 10 * minor);
}

int api_version(cl_device_id device)
{
    cl_platform_id platform;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                             &platform, NULL));
    int of_platform = platform_version(platform);
    int of_device = device_version(device);
    return of_platform < of_device ? of_platform : of_device;
}
