/* The calls that enqueue a command, and may hand out an event for it. */
#include "intercept.h"

#define EVENTS cl_uint waits, const cl_event *wait_list, cl_event *event

static cl_int count_event(cl_int status, const cl_event *event,
                          const char *call)
{
    if (status == CL_SUCCESS && event)
        count_creation(*event, "Event", call);
    return status;
}

#define ENQUEUE(name, parameters, ...)                                         \
    HIDDEN cl_int name parameters                                              \
    {                                                                          \
        return count_event(REAL(name)(__VA_ARGS__, waits, wait_list, event),   \
                           event, #name);                                      \
    }

#define LAUNCH(name, parameters, ...)                                          \
    HIDDEN cl_int name parameters                                              \
    {                                                                          \
        count_launch();                                                        \
        return count_event(REAL(name)(__VA_ARGS__, waits, wait_list, event),   \
                           event, #name);                                      \
    }

#define MAP(name, parameters, ...)                                             \
    HIDDEN void *name parameters                                               \
    {                                                                          \
        void *host = REAL(name)(__VA_ARGS__, waits, wait_list, event, status); \
        if (host)                                                              \
            count_event(CL_SUCCESS, event, #name);                             \
        return host;                                                           \
    }

LAUNCH(clEnqueueNDRangeKernel,
       (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
        const size_t *offset, const size_t *global, const size_t *group,
        EVENTS),
       queue, kernel, dimensions, offset, global, group)
LAUNCH(clEnqueueTask, (cl_command_queue queue, cl_kernel kernel, EVENTS), queue,
       kernel)

MAP(clEnqueueMapBuffer,
    (cl_command_queue queue, cl_mem buffer, cl_bool blocking,
     cl_map_flags flags, size_t offset, size_t size, EVENTS, cl_int *status),
    queue, buffer, blocking, flags, offset, size)
MAP(clEnqueueMapImage,
    (cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
     const size_t *origin, const size_t *region, size_t *row, size_t *slice,
     EVENTS, cl_int *status),
    queue, image, blocking, flags, origin, region, row, slice)

ENQUEUE(clEnqueueReadBuffer,
        (cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
         size_t size, void *host, EVENTS),
        queue, buffer, blocking, offset, size, host)
ENQUEUE(clEnqueueWriteBuffer,
        (cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
         size_t size, const void *host, EVENTS),
        queue, buffer, blocking, offset, size, host)
ENQUEUE(clEnqueueCopyBuffer,
        (cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
         size_t to_offset, size_t size, EVENTS),
        queue, from, to, from_offset, to_offset, size)
ENQUEUE(clEnqueueFillBuffer,
        (cl_command_queue queue, cl_mem buffer, const void *pattern,
         size_t pattern_size, size_t offset, size_t size, EVENTS),
        queue, buffer, pattern, pattern_size, offset, size)
ENQUEUE(clEnqueueReadBufferRect,
        (cl_command_queue queue, cl_mem buffer, cl_bool blocking,
         const size_t *origin, const size_t *other_origin, const size_t *region,
         size_t row, size_t slice, size_t other_row, size_t other_slice,
         void *host, EVENTS),
        queue, buffer, blocking, origin, other_origin, region, row, slice,
        other_row, other_slice, host)
ENQUEUE(clEnqueueWriteBufferRect,
        (cl_command_queue queue, cl_mem buffer, cl_bool blocking,
         const size_t *origin, const size_t *other_origin, const size_t *region,
         size_t row, size_t slice, size_t other_row, size_t other_slice,
         const void *host, EVENTS),
        queue, buffer, blocking, origin, other_origin, region, row, slice,
        other_row, other_slice, host)
ENQUEUE(clEnqueueCopyBufferRect,
        (cl_command_queue queue, cl_mem from, cl_mem to, const size_t *origin,
         const size_t *other_origin, const size_t *region, size_t row,
         size_t slice, size_t other_row, size_t other_slice, EVENTS),
        queue, from, to, origin, other_origin, region, row, slice, other_row,
        other_slice)
ENQUEUE(clEnqueueReadImage,
        (cl_command_queue queue, cl_mem image, cl_bool blocking,
         const size_t *origin, const size_t *region, size_t row, size_t slice,
         void *host, EVENTS),
        queue, image, blocking, origin, region, row, slice, host)
ENQUEUE(clEnqueueWriteImage,
        (cl_command_queue queue, cl_mem image, cl_bool blocking,
         const size_t *origin, const size_t *region, size_t row, size_t slice,
         const void *host, EVENTS),
        queue, image, blocking, origin, region, row, slice, host)
ENQUEUE(clEnqueueCopyImage,
        (cl_command_queue queue, cl_mem from, cl_mem to, const size_t *origin,
         const size_t *other_origin, const size_t *region, EVENTS),
        queue, from, to, origin, other_origin, region)
ENQUEUE(clEnqueueFillImage,
        (cl_command_queue queue, cl_mem image, const void *colour,
         const size_t *origin, const size_t *region, EVENTS),
        queue, image, colour, origin, region)
ENQUEUE(clEnqueueCopyImageToBuffer,
        (cl_command_queue queue, cl_mem from, cl_mem to, const size_t *origin,
         const size_t *region, size_t offset, EVENTS),
        queue, from, to, origin, region, offset)
ENQUEUE(clEnqueueCopyBufferToImage,
        (cl_command_queue queue, cl_mem from, cl_mem to, size_t offset,
         const size_t *origin, const size_t *region, EVENTS),
        queue, from, to, offset, origin, region)
ENQUEUE(clEnqueueUnmapMemObject,
        (cl_command_queue queue, cl_mem object, void *host, EVENTS), queue,
        object, host)
ENQUEUE(clEnqueueMigrateMemObjects,
        (cl_command_queue queue, cl_uint count, const cl_mem *objects,
         cl_mem_migration_flags flags, EVENTS),
        queue, count, objects, flags)
ENQUEUE(clEnqueueSVMMap,
        (cl_command_queue queue, cl_bool blocking, cl_map_flags flags,
         void *shared, size_t size, EVENTS),
        queue, blocking, flags, shared, size)
ENQUEUE(clEnqueueSVMUnmap, (cl_command_queue queue, void *shared, EVENTS),
        queue, shared)
ENQUEUE(clEnqueueSVMMemcpy,
        (cl_command_queue queue, cl_bool blocking, void *to, const void *from,
         size_t size, EVENTS),
        queue, blocking, to, from, size)
ENQUEUE(clEnqueueSVMMemFill,
        (cl_command_queue queue, void *shared, const void *pattern,
         size_t pattern_size, size_t size, EVENTS),
        queue, shared, pattern, pattern_size, size)
ENQUEUE(clEnqueueMarkerWithWaitList, (cl_command_queue queue, EVENTS), queue)
ENQUEUE(clEnqueueBarrierWithWaitList, (cl_command_queue queue, EVENTS), queue)
