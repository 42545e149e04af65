/* How nbody.cl is fitted to a device. */
#ifndef SHAPE_H
#define SHAPE_H

#include "galaxy.h"
#include "timing.h"

struct shape {
    size_t width, group; /* bodies to a work-item, and work-items to a group */
    char options[128];
};

static inline struct shape choose_shape(cl_device_id device)
{
    bool gpu = device_class(device) == CLASS_GPU;
    struct shape shape = {.width = gpu ? 4 : 16, .group = gpu ? 256 : 16};
    size_t limit;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE,
                             sizeof limit, &limit, NULL));
    while (shape.group > limit)
        shape.group /= 2;
    snprintf(shape.options, sizeof shape.options,
             "-DWIDTH=%zu -DVECTOR=float%zu -DGROUP=%zu -DSOFTENING=%gf "
             "-cl-denorms-are-zero",
             shape.width, shape.width, shape.group, SOFTENING);
    return shape;
}

#endif
