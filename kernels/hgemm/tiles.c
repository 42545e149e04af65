/* Build and launch the product on tensor cores, as it has been planned. */
#include "route.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TILES, ADD_PARTS };
enum { SUMS_SLOT = 0 }; /* hgemm.c has the next three */

static bool is_before_8_6(const char *version)
{
    char *dot;
    long major = strtol(version, &dot, 10);
    return major < 8 || (major == 8 && strtol(dot + 1, NULL, 10) < 6);
}

bool owb_retarget(char *ptx)
{
    static const char target[] = ".target sm_90", mark[] = "//sm_90a ";
    char *end = strstr(ptx, target), *version = strstr(ptx, ".version ");
    /* Older drivers read a tensor map's strides in other units. */
    if (!end || !version || is_before_8_6(version + strlen(".version ")))
        return false;
    end += strlen(target);
    if (*end != 'a') {
        memmove(end + 1, end, strlen(end) + 1);
        *end = 'a';
    }
    for (char *at = strstr(ptx, mark); at; at = strstr(at, mark))
        memset(at, ' ', strlen(mark));
    return true;
}

/* The device's binary, and two zeros. Free it even after a failure. */
static cl_int fetch_binary(cl_program program, cl_device_id device,
                           char **binary, size_t *size)
{
    enum { MOST_DEVICES = 64 };
    cl_device_id devices[MOST_DEVICES] = {0};
    size_t sizes[MOST_DEVICES] = {0}, bytes, i = 0;
    char *binaries[MOST_DEVICES] = {0};
    TRY(clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices,
                         &bytes));
    size_t count = bytes / sizeof(cl_device_id);
    TRY(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES,
                         count * sizeof *sizes, sizes, NULL));
    while (i + 1 < count && devices[i] != device)
        i++;
    *size = sizes[i];
    *binary = binaries[i] = calloc(*size + 2, 1);
    if (!*binary) {
        NOTE_STATUS("calloc", CL_OUT_OF_HOST_MEMORY);
        return CL_OUT_OF_HOST_MEMORY;
    }
    TRY(clGetProgramInfo(program, CL_PROGRAM_BINARIES, count * sizeof(char *),
                         binaries, NULL));
    return CL_SUCCESS;
}

/* NVIDIA's binary is PTX, as text. Replace `*program` with one made from an
 * edited copy. If the edit finds nothing to change, the trial will tell. */
static cl_int rebuild_for_wgmma(const struct owb *owb, cl_program *program)
{
    char *binary = NULL;
    size_t size = 0;
    cl_program edited = NULL;
    cl_int status = fetch_binary(*program, owb->device, &binary, &size);
    if (status == CL_SUCCESS) {
        if (owb_retarget(binary))
            size = strlen(binary) + 1;
        const unsigned char *bytes = (const unsigned char *)binary;
        edited = clCreateProgramWithBinary(owb->context, 1, &owb->device, &size,
                                           &bytes, NULL, &status);
        NOTE_STATUS("clCreateProgramWithBinary", status);
    }
    free(binary);
    PASS_ON(status);
    cl_program first = *program;
    *program = edited;
    TRY(clReleaseProgram(first));
    TRY(clBuildProgram(edited, 1, &owb->device, "", NULL, NULL));
    return CL_SUCCESS;
}

static cl_int find_program(struct owb *owb, const struct owb_tiles *t,
                           const struct owb_program **program)
{
    const struct owb_half_tiling *s = t->tiling;
    size_t warps = s->tile_m / s->warp_m * (s->tile_n / s->warp_n);
    struct owb_recipe recipe = {.name = "hgemm",
                                .kernels = {"tiles", "add_parts"},
                                .group = 32 * warps * s->layers,
                                .exact = true,
                                .past_limits = true,
                                .rebuild = s->wgmma ? rebuild_for_wgmma : NULL};
    snprintf(recipe.options, sizeof recipe.options,
             "-D TILE_M=%zu -D TILE_N=%zu -D WARP_M=%zu -D WARP_N=%zu "
             "-D DEPTH=%zu -D LAYERS=%zu -D STAGES=%zu "
             "-D TURNED_A=%d -D TURNED_B=%d%s",
             s->tile_m, s->tile_n, s->warp_m, s->warp_n, s->depth, s->layers,
             s->stages, t->a.turned, t->b.turned, s->wgmma ? " -D WGMMA" : "");
    return owb_program(owb, &recipe, program);
}

/* The longest vector of floats that every row of C is aligned for. */
static cl_uint vector_width(struct owb_matrix c)
{
    cl_uint width = 4;
    while (width > 1 && (c.address_bits / sizeof(cl_float) | c.ld) % width != 0)
        width /= 2;
    return width;
}

size_t owb_map_bytes(const struct owb *owb)
{
    enum { MAP_SIZE = 128 };
    return (size_t)owb->compute_units * 2 * MAP_SIZE;
}

static cl_int multiply(struct owb_call *call, const struct owb_program *program,
                       const struct owb_tiles *t)
{
    cl_uint count = (cl_uint)(pieces_of(t->m, t->tiling->tile_m) *
                              pieces_of(t->n, t->tiling->tile_n) *
                              pieces_of(t->k, t->part_depth));
    /* With wgmma, one group stays on each compute unit, for several tiles. */
    size_t groups = count;
    if (t->tiling->wgmma)
        groups = pieces_of(count, pieces_of(count, call->owb->compute_units));
    cl_ulong c_offset = t->c.offset;
    cl_uint ldc = (cl_uint)t->c.ld, width = vector_width(t->c);
    return LAUNCH(call, program, TILES, groups, ARG(t->m), ARG(t->n), ARG(t->k),
                  ARG(t->part_depth), ARG(t->alpha), ARG(t->a.buffer),
                  ARG(t->a.offset), ARG(t->a.ld), ARG(t->b.buffer),
                  ARG(t->b.offset), ARG(t->b.ld), ARG(t->beta),
                  ARG(t->c.buffer), ARG(c_offset), ARG(ldc), ARG(width),
                  ARG(count), ARG(t->maps));
}

/* Each part of k leaves its sums in scratch memory. They are added in a fixed
 * order, so the result is the same in every run. */
static cl_int multiply_in_parts(struct owb_call *call,
                                const struct owb_program *program,
                                const struct owb_tiles *t)
{
    cl_uint parts = (cl_uint)pieces_of(t->k, t->part_depth);
    struct owb_tiles each = *t;
    each.alpha = 1;
    each.beta = 0;
    each.c = (struct owb_matrix){.ld = t->n + t->n % 2};
    size_t pairs = t->m * each.c.ld / 2;
    PASS_ON(owb_scratch(call, SUMS_SLOT, parts * pairs * sizeof(cl_float2),
                        &each.c.buffer));
    PASS_ON(multiply(call, program, &each));

    cl_uint team = 1;
    while (team < 16 && 8 * team < parts)
        team *= 2;
    cl_ulong c_offset = t->c.offset;
    cl_uint ldc = (cl_uint)t->c.ld, width = vector_width(t->c);
    return LAUNCH(call, program, ADD_PARTS,
                  pieces_of(pairs * team, program->group), ARG(each.c.buffer),
                  ARG(parts), ARG(team), ARG(t->m), ARG(t->n), ARG(t->alpha),
                  ARG(t->beta), ARG(t->c.buffer), ARG(c_offset), ARG(ldc),
                  ARG(width));
}

cl_int owb_launch_tiles(struct owb_call *call, const struct owb_tiles *t)
{
    const struct owb_program *program;
    PASS_ON(find_program(call->owb, t, &program));
    return t->part_depth < t->k ? multiply_in_parts(call, program, t)
                                : multiply(call, program, t);
}
