/* Check the arrays and types that a call is given, before anything is queued:
 * OpenCL would run the kernels, and the result would be silently wrong. */
#include "core.h"

#include <stdint.h>

#define ASK(buffer, name, answer)                                              \
    TRY(clGetMemObjectInfo((buffer), (name), sizeof(answer), &(answer), NULL))

struct owb_array owb_array(const char *name, cl_mem buffer, size_t offset,
                           size_t count, size_t element_size)
{
    return (struct owb_array){.name = name,
                              .buffer = buffer,
                              .offset = offset,
                              .count = count,
                              .element_size = element_size};
}

/* Two handles can name the same memory: as sub-buffers of one buffer, or by
 * using the same memory of the host's. */
static cl_int locate(struct owb_array *array)
{
    cl_mem parent;
    cl_mem_flags flags;
    ASK(array->buffer, CL_MEM_ASSOCIATED_MEMOBJECT, parent);
    ASK(array->buffer, CL_MEM_OFFSET, array->buffer_start);
    array->whole = parent ? parent : array->buffer;
    ASK(array->whole, CL_MEM_FLAGS, flags);
    if (flags & CL_MEM_USE_HOST_PTR) {
        void *host;
        ASK(array->whole, CL_MEM_HOST_PTR, host);
        array->whole = NULL;
        array->buffer_start += (uintptr_t)host;
    }
    return CL_SUCCESS;
}

/* A device may work on the host's memory where it lies, or on an aligned copy
 * of it, and does not say which. So the array must be aligned in both places.
 */
size_t owb_address_bits(const struct owb_array *array)
{
    return array->buffer_start | (size_t)array->offset * array->element_size;
}

cl_int owb_check_array(const struct owb_call *call, struct owb_array *array,
                       enum owb_use use)
{
    if (array->count == 0)
        return CL_SUCCESS;
    if (!array->buffer)
        return REFUSE(call, CL_INVALID_MEM_OBJECT, "`%s` is NULL", array->name);
    cl_mem_object_type type;
    cl_context context;
    cl_mem_flags flags;
    size_t size;
    ASK(array->buffer, CL_MEM_TYPE, type);
    ASK(array->buffer, CL_MEM_CONTEXT, context);
    ASK(array->buffer, CL_MEM_FLAGS, flags);
    ASK(array->buffer, CL_MEM_SIZE, size);

    if (type != CL_MEM_OBJECT_BUFFER)
        return REFUSE(call, CL_INVALID_MEM_OBJECT, "`%s` is not a buffer",
                      array->name);
    if (context != call->owb->context)
        return REFUSE(call, CL_INVALID_CONTEXT,
                      "`%s` is not of the handle's context", array->name);
    /* Divide and subtract, because a product or a sum could overflow. */
    size_t room = size / array->element_size;
    if (array->offset > room || array->count > room - array->offset)
        return REFUSE(call, CL_INVALID_BUFFER_SIZE,
                      "`%s` holds %zu elements, too few for %zu at offset %zu",
                      array->name, room, array->count, (size_t)array->offset);
    if ((use & OWB_READ) && (flags & CL_MEM_WRITE_ONLY))
        return REFUSE(call, CL_INVALID_OPERATION,
                      "`%s` is read, but is CL_MEM_WRITE_ONLY", array->name);
    if ((use & OWB_WRITE) && (flags & CL_MEM_READ_ONLY))
        return REFUSE(call, CL_INVALID_OPERATION,
                      "`%s` is written, but is CL_MEM_READ_ONLY", array->name);
    array->buffer_size = size;
    return locate(array);
}

static bool overlap(size_t a_start, size_t a_size, size_t b_start,
                    size_t b_size)
{
    return a_start < b_start + b_size && b_start < a_start + a_size;
}

/* A driver may keep a copy for each buffer. So to write one of two that overlap
 * is undefined, even if the bytes that a kernel touches are apart. */
cl_int owb_check_apart(const struct owb_call *call, const struct owb_array *a,
                       const struct owb_array *b)
{
    if (a->count == 0 || b->count == 0)
        return CL_SUCCESS;
    if (a->buffer == b->buffer &&
        overlap(a->offset * a->element_size, a->count * a->element_size,
                b->offset * b->element_size, b->count * b->element_size))
        return REFUSE(call, CL_MEM_COPY_OVERLAP, "`%s` and `%s` overlap",
                      a->name, b->name);
    if (a->buffer != b->buffer && a->whole == b->whole &&
        overlap(a->buffer_start, a->buffer_size, b->buffer_start,
                b->buffer_size))
        return REFUSE(call, CL_MEM_COPY_OVERLAP,
                      "`%s` and `%s` are in two buffers that share memory; "
                      "give one buffer, with two offsets",
                      a->name, b->name);
    return CL_SUCCESS;
}

cl_int owb_check_arrays(const struct owb_call *call, struct owb_array *arrays,
                        int inputs, int outputs)
{
    for (int i = 0; i < inputs; i++)
        PASS_ON(owb_check_array(call, &arrays[i], OWB_READ));
    for (int i = inputs; i < inputs + outputs; i++) {
        PASS_ON(owb_check_array(call, &arrays[i], OWB_WRITE));
        for (int other = 0; other < i; other++)
            PASS_ON(owb_check_apart(call, &arrays[other], &arrays[i]));
    }
    return CL_SUCCESS;
}

cl_int owb_check_count(const struct owb_call *call, size_t count)
{
    if (count > CL_UINT_MAX)
        return REFUSE(call, CL_INVALID_VALUE,
                      "the count is %zu, and the limit is 2^32 - 1", count);
    return CL_SUCCESS;
}

static const struct {
    size_t size;
    const char *name, *wrapping_name;
} types[] = {[OWB_INT] = {4, "int", "uint"},
             [OWB_UINT] = {4, "uint", "uint"},
             [OWB_FLOAT] = {4, "float", "float"},
             [OWB_LONG] = {8, "long", "ulong"},
             [OWB_ULONG] = {8, "ulong", "ulong"},
             [OWB_DOUBLE] = {8, "double", "double"},
             [OWB_CHAR] = {1, "char", "uchar"},
             [OWB_UCHAR] = {1, "uchar", "uchar"},
             [OWB_SHORT] = {2, "short", "ushort"},
             [OWB_USHORT] = {2, "ushort", "ushort"},
             [OWB_HALF] = {2, "half", "half"}};

size_t owb_size_of(enum owb_type type)
{
    return (unsigned)type < sizeof types / sizeof *types ? types[type].size : 0;
}

cl_int owb_check_type(const struct owb_call *call, enum owb_type type)
{
    if (owb_size_of(type) == 0)
        return REFUSE(call, CL_INVALID_VALUE, "%d is not an owb_type", type);
    if (owb_size_of(type) < 4)
        return REFUSE(call, CL_INVALID_VALUE,
                      "only owb_histogram_range takes the type %s",
                      types[type].name);
    return CL_SUCCESS;
}

cl_int owb_check_number_type(const struct owb_call *call, enum owb_type type)
{
    PASS_ON(owb_check_type(call, type));
    if (type == OWB_DOUBLE && !call->owb->has_double)
        return REFUSE(call, CL_INVALID_OPERATION, "the device has no double");
    return CL_SUCCESS;
}

const char *owb_type_name(enum owb_type type, bool wraps)
{
    return wraps ? types[type].wrapping_name : types[type].name;
}
