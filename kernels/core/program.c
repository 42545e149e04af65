/* Build each program at its first use, for a group that the device can run. */
#include "core.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL if the log can't be had: the build's own status matters more. */
static char *fetch_log(cl_program program, cl_device_id device)
{
    size_t size;
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                              &size) != CL_SUCCESS)
        return NULL;
    char *log = calloc(size + 1, 1);
    if (log && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG,
                                     size, log, NULL) != CL_SUCCESS) {
        free(log);
        return NULL;
    }
    return log;
}

cl_int owb_shrink_group(cl_kernel kernel, cl_device_id device, size_t *size)
{
    size_t kernel_limit, axis_limits[16];
    TRY(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                 sizeof kernel_limit, &kernel_limit, NULL));
    TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES,
                        sizeof axis_limits, axis_limits, NULL));
    while (*size > 1 && (*size > kernel_limit || *size > axis_limits[0]))
        *size /= 2;
    return CL_SUCCESS;
}

/* Lower `*allowed` unless `kernel` can run in the group that it was built for.
 * Its local memory includes whatever the driver keeps for itself. */
static cl_int ask_kernel(const struct owb *owb, cl_kernel kernel,
                         const struct owb_program *program, size_t *allowed)
{
    if (program->recipe.past_limits)
        return CL_SUCCESS;
    cl_ulong bytes;
    TRY(clGetKernelWorkGroupInfo(kernel, owb->device, CL_KERNEL_LOCAL_MEM_SIZE,
                                 sizeof bytes, &bytes, NULL));
    if (bytes > owb->local_bytes && *allowed == program->group)
        *allowed /= 2;
    return owb_shrink_group(kernel, owb->device, allowed);
}

static cl_int build_recipe(const struct owb *owb,
                           const struct owb_recipe *recipe, size_t group,
                           cl_program *built)
{
    const struct owb_source *own = owb_own_source(owb, recipe->name);
    const char *own_text = own ? own->text : NULL;
    cl_uint count = 1;
    const char **strings = own ? &own_text : owb_text(recipe->name, &count);
    struct owb_lines lines[OWB_SNIPPETS] = {{0}};
    char *source = owb_join_source(recipe, strings, count, lines);
    cl_int status = source ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
    TRY_STATUS("calloc", status);
    cl_program program = clCreateProgramWithSource(
        owb->context, 1, (const char **)&source, NULL, &status);
    free(source);
    TRY_STATUS("clCreateProgramWithSource", status);

    char options[OWB_OPTIONS + 64];
    snprintf(options, sizeof options,
             owb->gpu || recipe->gpu ? "-cl-std=CL1.2 %s -D GROUP=%zu"
                                     : "-cl-std=CL1.2 %s",
             recipe->options, group);
    status = clBuildProgram(program, 1, &owb->device, options, NULL, NULL);
    if (status != CL_SUCCESS) {
        NOTE_STATUS("clBuildProgram", status);
        owb_failure()->build_log =
            owb_renumber_log(fetch_log(program, owb->device), lines);
        owb_failure()->source = own;
        clReleaseProgram(program);
        return status;
    }
    *built = program;
    return CL_SUCCESS;
}

static cl_int create_kernels(const struct owb *owb, struct owb_program *program,
                             size_t *allowed)
{
    const struct owb_recipe *recipe = &program->recipe;
    cl_program built;
    PASS_ON(build_recipe(owb, recipe, program->group, &built));

    cl_int status = recipe->rebuild ? recipe->rebuild(owb, &built) : CL_SUCCESS;
    for (int i = 0; i < OWB_KERNELS && status == CL_SUCCESS; i++) {
        if (!recipe->kernels[i])
            continue;
        cl_kernel kernel = clCreateKernel(built, recipe->kernels[i], &status);
        program->kernels[i] = kernel;
        if (NOTE_STATUS("clCreateKernel", status) == CL_SUCCESS)
            status = ask_kernel(owb, kernel, program, allowed);
    }
    cl_int released = clReleaseProgram(built); /* its kernels keep it alive */
    PASS_ON(status);
    return NOTE_STATUS("clReleaseProgram", released);
}

static cl_int release_kernels(struct owb_program *program)
{
    for (int i = 0; i < OWB_KERNELS; i++) {
        cl_kernel kernel = program->kernels[i];
        program->kernels[i] = NULL;
        if (kernel)
            TRY(clReleaseKernel(kernel));
    }
    return CL_SUCCESS;
}

/* The group's size is compiled in, but only a compiled kernel can say what size
 * it allows. So build, ask, and build again if the answer is less. If no size
 * will do, the group is left at 0. */
static cl_int fit(const struct owb *owb, struct owb_program *program)
{
    const struct owb_recipe *recipe = &program->recipe;
    size_t group = recipe->group, most;
    TRY(clGetDeviceInfo(owb->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof most,
                        &most, NULL));
    while (group > most ||
           recipe->local_bytes * group > owb->local_bytes * recipe->group)
        group /= 2;

    while (group > 0 && (group == recipe->group || !recipe->exact)) {
        program->group = group;
        cl_int status = create_kernels(owb, program, &group);
        if (status == CL_SUCCESS && group == program->group)
            return CL_SUCCESS;
        PASS_ON(release_kernels(program));
        PASS_ON(status);
    }
    program->group = 0;
    return CL_SUCCESS;
}

static bool same_recipe(const struct owb_recipe *a, const struct owb_recipe *b)
{
    if (a->group != b->group || strcmp(a->name, b->name) != 0 ||
        strcmp(a->options, b->options) != 0)
        return false;
    for (int i = 0; i < OWB_SNIPPETS; i++) {
        const char *one = a->snippets[i], *other = b->snippets[i];
        if (one && other ? strcmp(one, other) != 0 : one != other)
            return false;
    }
    return true;
}

/* A copy to keep, with its own copy of the caller's snippets, or NULL. */
static struct owb_program *copy_program(const struct owb_program *program)
{
    size_t sizes[OWB_SNIPPETS], total = sizeof *program;
    for (int i = 0; i < OWB_SNIPPETS; i++) {
        const char *text = program->recipe.snippets[i];
        sizes[i] = text ? strlen(text) + 1 : 0;
        total += sizes[i];
    }
    struct owb_program *copy = malloc(total);
    if (!copy)
        return NULL;
    *copy = *program;
    char *room = copy->texts;
    for (int i = 0; i < OWB_SNIPPETS; i++) {
        const char *text = program->recipe.snippets[i];
        if (text)
            copy->recipe.snippets[i] = memcpy(room, text, sizes[i]);
        room += sizes[i];
    }
    return copy;
}

cl_int owb_program(struct owb *owb, const struct owb_recipe *recipe,
                   const struct owb_program **program)
{
    struct owb_program *found = owb->programs;
    while (found && !same_recipe(&found->recipe, recipe))
        found = found->next;
    if (!found) {
        struct owb_program made = {.recipe = *recipe, .next = owb->programs};
        PASS_ON(fit(owb, &made));
        found = copy_program(&made);
        if (!found) {
            release_kernels(&made);
            NOTE_STATUS("malloc", CL_OUT_OF_HOST_MEMORY);
            return CL_OUT_OF_HOST_MEMORY;
        }
        owb->programs = found;
    }
    *program = found;
    if (found->group == 0)
        return REFUSE(recipe, OWB_UNFIT,
                      "the device allows too small a group, or too little "
                      "local memory");
    return CL_SUCCESS;
}

cl_int owb_release_programs(struct owb *owb)
{
    while (owb->programs) {
        struct owb_program first = *owb->programs;
        free(owb->programs);
        owb->programs = first.next;
        PASS_ON(release_kernels(&first));
    }
    return CL_SUCCESS;
}
