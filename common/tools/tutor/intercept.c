/* The calls that create, retain and release. */
#include "intercept.h"

/* The last parameter of every creating call is `status`. */
#define CREATE(type, kind, name, parameters, ...)                              \
    HIDDEN type name parameters                                                \
    {                                                                          \
        if (creation_must_fail()) {                                            \
            if (status)                                                        \
                *status = CL_OUT_OF_HOST_MEMORY;                               \
            return NULL;                                                       \
        }                                                                      \
        type object = REAL(name)(__VA_ARGS__, status);                         \
        count_creation(object, #kind, #name);                                  \
        return object;                                                         \
    }

#define RETAIN_AND_RELEASE(type, kind)                                         \
    HIDDEN cl_int clRetain##kind(type object)                                  \
    {                                                                          \
        count_retain(object);                                                  \
        return REAL(clRetain##kind)(object);                                   \
    }                                                                          \
    HIDDEN cl_int clRelease##kind(type object)                                 \
    {                                                                          \
        count_release(object);                                                 \
        return REAL(clRelease##kind)(object);                                  \
    }

typedef void(CL_CALLBACK *context_notify)(const char *, const void *, size_t,
                                          void *);
typedef void(CL_CALLBACK *program_notify)(cl_program, void *);

RETAIN_AND_RELEASE(cl_context, Context)
RETAIN_AND_RELEASE(cl_command_queue, CommandQueue)
RETAIN_AND_RELEASE(cl_mem, MemObject)
RETAIN_AND_RELEASE(cl_sampler, Sampler)
RETAIN_AND_RELEASE(cl_program, Program)
RETAIN_AND_RELEASE(cl_kernel, Kernel)
RETAIN_AND_RELEASE(cl_event, Event)

CREATE(cl_context, Context, clCreateContext,
       (const cl_context_properties *properties, cl_uint count,
        const cl_device_id *devices, context_notify notify, void *data,
        cl_int *status),
       properties, count, devices, notify, data)
CREATE(cl_context, Context, clCreateContextFromType,
       (const cl_context_properties *properties, cl_device_type type,
        context_notify notify, void *data, cl_int *status),
       properties, type, notify, data)
CREATE(cl_command_queue, CommandQueue, clCreateCommandQueue,
       (cl_context context, cl_device_id device,
        cl_command_queue_properties properties, cl_int *status),
       context, device, properties)
CREATE(cl_command_queue, CommandQueue, clCreateCommandQueueWithProperties,
       (cl_context context, cl_device_id device,
        const cl_queue_properties *properties, cl_int *status),
       context, device, properties)
CREATE(cl_mem, MemObject, clCreateBuffer,
       (cl_context context, cl_mem_flags flags, size_t size, void *host,
        cl_int *status),
       context, flags, size, host)
CREATE(cl_mem, MemObject, clCreateSubBuffer,
       (cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
        const void *region, cl_int *status),
       buffer, flags, type, region)
CREATE(cl_mem, MemObject, clCreateImage,
       (cl_context context, cl_mem_flags flags, const cl_image_format *format,
        const cl_image_desc *shape, void *host, cl_int *status),
       context, flags, format, shape, host)
CREATE(cl_sampler, Sampler, clCreateSampler,
       (cl_context context, cl_bool normalised, cl_addressing_mode addressing,
        cl_filter_mode filter, cl_int *status),
       context, normalised, addressing, filter)
CREATE(cl_program, Program, clCreateProgramWithSource,
       (cl_context context, cl_uint count, const char **texts,
        const size_t *lengths, cl_int *status),
       context, count, texts, lengths)
CREATE(cl_program, Program, clCreateProgramWithBinary,
       (cl_context context, cl_uint count, const cl_device_id *devices,
        const size_t *lengths, const unsigned char **binaries, cl_int *statuses,
        cl_int *status),
       context, count, devices, lengths, binaries, statuses)
CREATE(cl_program, Program, clCreateProgramWithIL,
       (cl_context context, const void *il, size_t length, cl_int *status),
       context, il, length)
CREATE(cl_program, Program, clLinkProgram,
       (cl_context context, cl_uint device_count, const cl_device_id *devices,
        const char *options, cl_uint count, const cl_program *programs,
        program_notify notify, void *data, cl_int *status),
       context, device_count, devices, options, count, programs, notify, data)
CREATE(cl_kernel, Kernel, clCreateKernel,
       (cl_program program, const char *name, cl_int *status), program, name)
CREATE(cl_event, Event, clCreateUserEvent, (cl_context context, cl_int *status),
       context)

HIDDEN cl_int clCreateKernelsInProgram(cl_program program, cl_uint room,
                                       cl_kernel *kernels, cl_uint *count)
{
    cl_uint made = 0;
    cl_int status =
        REAL(clCreateKernelsInProgram)(program, room, kernels, &made);
    if (status != CL_SUCCESS)
        return status;
    for (cl_uint i = 0; kernels && i < made; i++)
        count_creation(kernels[i], "Kernel", "clCreateKernelsInProgram");
    if (count)
        *count = made;
    return status;
}
