/* Exercise 03: find the device with the most memory. */
#include "workbook.h"

/* A device that can't be used has no memory that is any good to us. */
static cl_ulong usable_memory(cl_device_id device)
{
    cl_bool available;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_AVAILABLE, sizeof available,
                             &available, NULL));
    cl_ulong memory;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory,
                             &memory, NULL));
    return available ? memory : 0;
}

cl_device_id roomiest_device(void)
{
    cl_uint platform_count;
    CL_CHECK(clGetPlatformIDs(0, NULL, &platform_count));
    cl_platform_id *platforms =
        allocate(platform_count, sizeof(cl_platform_id));
    CL_CHECK(clGetPlatformIDs(platform_count, platforms, NULL));

    cl_device_id best = NULL;
    cl_ulong most = 0;
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_uint count;
        cl_int status =
            clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 0, NULL, &count);
        if (status == CL_DEVICE_NOT_FOUND)
            continue;
        CL_CHECK_STATUS("clGetDeviceIDs", status);

        cl_device_id *devices = allocate(count, sizeof(cl_device_id));
        CL_CHECK(clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, count,
                                devices, NULL));
        for (cl_uint d = 0; d < count; d++) {
            cl_ulong memory = usable_memory(devices[d]);
            if (memory > most) {
                most = memory;
                best = devices[d];
            }
        }
        free(devices);
    }
    free(platforms);
    return best;
}
