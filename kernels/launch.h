/* What the launchers of the kernel library share.
 *
 * A launcher NAME has NAME_create, which builds its kernels from the text of
 * NAME.cl, NAME_enqueue, which puts the work on an in-order queue and does not
 * wait, and NAME_release. None of them prints or exits: each returns an OpenCL
 * status, and last_failure says which call gave it. */
#ifndef WORKBOOK_LAUNCH_H
#define WORKBOOK_LAUNCH_H

#include "opencl_api.h"

/* A GPU wants thousands of small work-items side by side; a CPU wants a few
 * long ones. Either shape is right on any device, and fast on one kind. */
enum kernel_shape { SHAPE_AUTO, SHAPE_GPU, SHAPE_CPU };

/* Turn SHAPE_AUTO into the shape that suits `device`. */
cl_int resolve_shape(cl_device_id device, enum kernel_shape *shape);

/* Build `source` as OpenCL C 1.2. On failure there is no program to release. */
cl_int build_kernels(cl_context context, cl_device_id device,
                     const char *source, const char *options,
                     cl_program *program);

/* Halve `*size` until a one-dimensional group of that many work-items can run
 * `kernel` on `device`. */
cl_int shrink_group(cl_kernel kernel, cl_device_id device, size_t *size);

/* Build `source` and create its kernel `name`. In the GPU's shape GROUP is
 * defined as the group size: 256, or the largest power of two that fits. In the
 * CPU's it is undefined and the size is 1. On failure there is no kernel. */
cl_int create_shaped_kernel(cl_context context, cl_device_id device,
                            const char *source, const char *name,
                            enum kernel_shape shape, cl_kernel *kernel,
                            size_t *group);

/* CL_INVALID_BUFFER_SIZE unless `buffer` holds `count` items. */
cl_int buffer_holds(cl_mem buffer, size_t count, size_t item_size);

/* Device memory that a launcher keeps between calls. It starts as all zeros. */
struct scratch {
    cl_mem buffer;
    size_t size;
};

/* Grow `scratch` to at least `size` bytes. Its contents are not kept. */
cl_int reserve_scratch(cl_context context, struct scratch *scratch,
                       size_t size);

/* How many pieces of `piece` items it takes to cover `count`. */
size_t pieces_of(size_t count, size_t piece);

struct failure {
    const char *file, *call;
    int line;
    char *build_log; /* NULL unless a build failed */
};

/* The latest failure in a launcher on this thread. */
const struct failure *last_failure(void);

/* Remember where `status` came from unless it is CL_SUCCESS, and return it. */
#define NOTE_STATUS(call_name, status)                                         \
    note_status(__FILE__, __LINE__, (call_name), (status))
cl_int note_status(const char *file, int line, const char *call, cl_int status);

/* Return from the calling function if `status` is a failure. */
#define PASS_ON(status)                                                        \
    do {                                                                       \
        cl_int passed_on = (status);                                           \
        if (passed_on != CL_SUCCESS)                                           \
            return passed_on;                                                  \
    } while (0)

/* CL_CHECK and CL_CHECK_STATUS for code that returns its errors. */
#define TRY(call) PASS_ON(NOTE_STATUS(#call, (call)))
#define TRY_STATUS(call_name, status) PASS_ON(NOTE_STATUS(call_name, status))

#endif
