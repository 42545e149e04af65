/* Kernels: what their parameters take, and what they are given. */
#include "hooks.h"

/* The bytes in a scalar or a vector such as "float4", or 0 for another type. */
static size_t size_of(const char *type)
{
    static const struct {
        const char *name;
        size_t size;
    } scalars[] = {{"char", 1}, {"short", 2}, {"int", 4},   {"long", 8},
                   {"half", 2}, {"float", 4}, {"double", 8}};
    if (strncmp(type, "unsigned ", strlen("unsigned ")) == 0)
        type += strlen("unsigned ");
    else if (*type == 'u')
        type++;
    for (size_t i = 0; i < sizeof scalars / sizeof scalars[0]; i++) {
        size_t length = strlen(scalars[i].name);
        if (strncmp(type, scalars[i].name, length) != 0)
            continue;
        char *end;
        size_t width = strtoul(type + length, &end, 10);
        if (!*end && width <= 16)
            return scalars[i].size * (width == 3 ? 4 : width ? width : 1);
    }
    return 0;
}

static void read_parameter(cl_kernel kernel, cl_uint i,
                           struct kernel_argument *a)
{
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_kernel_arg_access_qualifier access = 0;
    if (!ASK(clGetKernelArgInfo, a->space, kernel, i,
             CL_KERNEL_ARG_ADDRESS_QUALIFIER) ||
        !ASK(clGetKernelArgInfo, a->type, kernel, i, CL_KERNEL_ARG_TYPE_NAME))
        return;
    (void)ASK(clGetKernelArgInfo, a->name, kernel, i, CL_KERNEL_ARG_NAME);
    (void)ASK(clGetKernelArgInfo, qualifiers, kernel, i,
              CL_KERNEL_ARG_TYPE_QUALIFIER);
    (void)ASK(clGetKernelArgInfo, access, kernel, i,
              CL_KERNEL_ARG_ACCESS_QUALIFIER);
    bool is_constant = a->space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    a->takes_memory =
        (is_constant || a->space == CL_KERNEL_ARG_ADDRESS_GLOBAL) &&
        strcmp(a->type, "sampler_t") != 0 && strcmp(a->type, "queue_t") != 0;
    a->only_read = is_constant || qualifiers & CL_KERNEL_ARG_TYPE_CONST ||
                   access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
}

void note_kernel(struct call *call, struct notes *notes)
{
    cl_kernel kernel = (cl_kernel)notes->object->handle;
    char name[1024] = "";
    (void)ASK(clGetKernelInfo, name, kernel, CL_KERNEL_FUNCTION_NAME);
    (void)ASK(clGetKernelInfo, notes->kernel.count, kernel, CL_KERNEL_NUM_ARGS);
    memcpy(notes->kernel.name, name, sizeof notes->kernel.name - 1);
    struct kernel_argument *list =
        calloc(notes->kernel.count + 1, sizeof *list);
    if (!list)
        abort();
    notes->kernel.arguments = list;

    const struct notes *original =
        notes_of(ARGUMENT(call, cl_kernel, "source_kernel"), "cl_kernel");
    if (original) {
        memcpy(list, original->kernel.arguments,
               notes->kernel.count * sizeof *list);
        return;
    }
    char *source = source_of(ARGUMENT(call, cl_program, "program"));
    for (cl_uint i = 0; i < notes->kernel.count; i++) {
        read_parameter(kernel, i, &list[i]);
        if (source && list[i].takes_memory && !list[i].only_read)
            list[i].only_read = only_reads(source, name, list[i].name);
    }
    free(source);
}

/* "argument 1 of scale (`float a`)", good until the next call. */
const char *describe_argument(const struct notes *kernel, cl_uint index)
{
    static char text[320];
    const struct kernel_argument *a = &kernel->kernel.arguments[index];
    const char *space = a->space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local " : "";
    int length = sprintf(text, "argument %u of %s", index, kernel->kernel.name);
    if (*a->type)
        sprintf(text + length, " (`%s%s %s`)", space, a->type, a->name);
    return text;
}

static cl_int check_size(struct call *call, const struct notes *kernel,
                         const struct kernel_argument *a)
{
    size_t given = call->clSetKernelArg.arg_size;
    size_t wanted = a->takes_memory ? sizeof(cl_mem) : size_of(a->type);
    if (wanted == 0 || given == wanted)
        return CL_SUCCESS;
    const char *fix =
        a->takes_memory
            ? "pass `sizeof(cl_mem)` and the address of the buffer's handle, "
              "however large the buffer is. Host data must go into a buffer "
              "first."
            : "keep the value in a variable of the matching cl_ type, such as "
              "cl_float for float or cl_int for int, and pass its sizeof.";
    struct finding *finding = report(
        place_of(call), MISTAKE, 8, fix,
        "clSetKernelArg failed: CL_INVALID_ARG_SIZE (%d)", CL_INVALID_ARG_SIZE);
    detail(finding, "Wrong size: %s takes %zu bytes, and was given %zu.",
           describe_argument(kernel, call->clSetKernelArg.arg_index), wanted,
           given);
    return CL_INVALID_ARG_SIZE; /* which not every driver notices */
}

static cl_int check_buffer(struct call *call, const struct notes *kernel,
                           const void *value)
{
    const char *argument =
        describe_argument(kernel, call->clSetKernelArg.arg_index);
    if (notes_of(value, "cl_mem") && ledger_find(value)->references > 0) {
        detail(report(place_of(call), MISTAKE, 7,
                      "pass the handle's address: `&buffer`, not `buffer`.",
                      "clSetKernelArg was given a buffer without its &"),
               "The value for %s is the handle itself. The driver would take "
               "the first bytes of the object for a handle, and crash.",
               argument);
        return CL_INVALID_MEM_OBJECT;
    }
    void *handle;
    memcpy(&handle, value, sizeof handle);
    if (handle && !ledger_find(handle) && !looks_like_object(handle)) {
        detail(report(place_of(call), MISTAKE, 7,
                      "make a buffer with clCreateBuffer, write the data to "
                      "it, and pass `sizeof(cl_mem), &buffer`. Shared virtual "
                      "memory goes to clSetKernelArgSVMPointer.",
                      "clSetKernelArg was given a host pointer for a buffer"),
               "The value for %s is %p, which is no cl_mem: it is host data, "
               "or the address of some. The device can't reach that, and the "
               "driver could crash, so the call was refused.",
               argument, handle);
        return CL_INVALID_MEM_OBJECT;
    }
    char role[400];
    snprintf(role, sizeof role, "The value for %s", argument);
    return check_handle(call, handle, "cl_mem", role);
}

static struct kernel_argument *argument_of(struct call *call)
{
    const struct notes *kernel = notes_of(watch_subject(call), "cl_kernel");
    cl_uint index = ARGUMENT(call, cl_uint, "arg_index");
    return kernel && index < kernel->kernel.count
               ? &kernel->kernel.arguments[index]
               : NULL;
}

cl_int check_argument(struct call *call)
{
    const struct notes *kernel = notes_of(watch_subject(call), "cl_kernel");
    const struct kernel_argument *a = argument_of(call);
    const void *value = call->clSetKernelArg.arg_value;
    if (!a || !value || a->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return CL_SUCCESS;
    if ((uintptr_t)value <= UINT32_MAX && !is_readable(value, 1)) {
        detail(report(place_of(call), MISTAKE, 7,
                      "put the value in a variable, and pass its address.",
                      "clSetKernelArg was given a value, not its address"),
               "For %s it got %p, where there is no memory.",
               describe_argument(kernel, call->clSetKernelArg.arg_index),
               value);
        return CL_INVALID_ARG_VALUE;
    }
    cl_int status = check_size(call, kernel, a);
    if (status != CL_SUCCESS || call->clSetKernelArg.arg_size != sizeof(void *))
        return status;

    void *handle;
    memcpy(&handle, value, sizeof handle);
    if (a->takes_memory || (!*a->type && notes_of(handle, "cl_mem")))
        return check_buffer(call, kernel, value);
    if (strcmp(a->type, "sampler_t") == 0)
        return check_handle(call, handle, "cl_sampler", "The sampler");
    return CL_SUCCESS;
}

void note_argument(struct call *call)
{
    struct kernel_argument *a = argument_of(call);
    if (!a)
        return;
    const void *value = ARGUMENT(call, const void *, "arg_value");
    size_t size =
        ARGUMENT(call, size_t, "arg_size"); /* 0 for a shared pointer */
    void *handle = NULL;
    a->number = 0;
    if (value && size == sizeof handle && (a->takes_memory || !*a->type))
        memcpy(&handle, value, size);
    else if (value && size <= sizeof a->number && !strstr(a->type, "float") &&
             !strstr(a->type, "double"))
        memcpy(&a->number, value, size);
    a->is_set = true;
    a->is_null = a->takes_memory && value && size > 0 && !handle;
    a->memory = notes_of(handle, "cl_mem");
    a->serial = a->memory ? a->memory->serial : 0;
    a->hash = value && size > 0 ? hash_bytes(a->serial, value, size)
                                : (uintptr_t)value + size;
}

cl_int check_launch(struct call *call)
{
    const struct notes *kernel =
        notes_of(ARGUMENT(call, cl_kernel, "kernel"), "cl_kernel");
    for (cl_uint i = 0; kernel && i < kernel->kernel.count; i++) {
        const struct kernel_argument *a = &kernel->kernel.arguments[i];
        if (a->is_null)
            detail(
                report(place_of(call), CLUE, 7,
                       "pass `&buffer`, and check the status of the call "
                       "that created the buffer.",
                       "a kernel was given NULL for a buffer"),
                "That is allowed if the kernel never uses %s. A host pointer "
                "to zeros, passed for a buffer, looks the same.",
                describe_argument(kernel, i));
        if (!a->memory || (a->serial == a->memory->serial &&
                           (a->memory->is_owed || a->memory->is_borrowed)))
            continue;
        struct finding *finding = report(
            place_of(call), MISTAKE, 10,
            "release the buffer after the launch, or set the argument again.",
            "use after release: a kernel was launched on a released buffer");
        detail(finding,
               "clSetKernelArg does not keep a buffer alive, and %s has been "
               "released since.",
               describe_argument(kernel, i));
        if (a->serial == a->memory->serial)
            detail(finding, "It was made at %s, and released at %s.",
                   a->memory->made_at->mark, a->memory->released_at->mark);
        return CL_INVALID_MEM_OBJECT;
    }
    return CL_SUCCESS;
}
