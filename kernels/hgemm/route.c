/* Choose a handle's route for owb_hgemm. The standard promises nothing about
 * inline PTX, so a route is taken only once it has got a product right. */
#include "route.h"

#include <stdlib.h>
#include <string.h>

/* The trial: no side is a multiple of a tile, and it is deep enough to use each
 * stage again. It has whole numbers from -2 to 2, whose sums are exact in any
 * order. */

enum { M = 139, N = 265, K = 328, LDC = N + 3 };

struct trial {
    int numbers[M + N][K]; /* A's rows, then B's */
    cl_half halves[M + N][K];
    cl_float c[M][LDC];
    cl_command_queue queue; /* the caller's may be waiting for something */
    cl_mem factors, result, maps;
};

static cl_int prepare(const struct owb *owb, struct trial *trial)
{
    static const cl_half bits[] = {0xC000, 0xBC00, 0, 0x3C00, 0x4000};
    cl_uint random = 1;
    for (int row = 0; row < M + N; row++)
        for (int i = 0; i < K; i++) {
            random = random * 1664525 + 1013904223;
            int choice = (int)(random >> 16) % 5;
            trial->numbers[row][i] = choice - 2;
            trial->halves[row][i] = bits[choice];
        }
    memset(trial->c, 0xFF, sizeof trial->c); /* NaNs */

    cl_int status;
    trial->queue = clCreateCommandQueue(owb->context, owb->device, 0, &status);
    TRY_STATUS("clCreateCommandQueue", status);
    trial->factors =
        clCreateBuffer(owb->context, CL_MEM_COPY_HOST_PTR, sizeof trial->halves,
                       trial->halves, &status);
    TRY_STATUS("clCreateBuffer", status);
    trial->maps =
        clCreateBuffer(owb->context, 0, owb_map_bytes(owb), NULL, &status);
    TRY_STATUS("clCreateBuffer", status);
    trial->result = clCreateBuffer(owb->context, CL_MEM_COPY_HOST_PTR,
                                   sizeof trial->c, trial->c, &status);
    return NOTE_STATUS("clCreateBuffer", status);
}

static cl_int run(struct owb *owb, const struct owb_way *way,
                  struct trial *trial)
{
    enum { CHUNKS = K / OWB_CHUNK };
    struct owb_tiles tiles = {
        .tiling = way->tilings[0],
        .m = M,
        .n = N,
        .k = K,
        .part_depth = K,
        .alpha = 1,
        .a = {trial->factors, 0, CHUNKS, false},
        .b = {trial->factors, (cl_ulong)M * CHUNKS, CHUNKS, false},
        .c = {.buffer = trial->result, .ld = LDC},
        .maps = trial->maps};
    /* The handle is locked already, and this call has no events to end with. */
    struct owb_call call = {
        .name = "hgemm", .owb = owb, .queue = trial->queue, .in_order = true};
    PASS_ON(owb_launch_tiles(&call, &tiles));
    TRY(clEnqueueReadBuffer(trial->queue, trial->result, CL_TRUE, 0,
                            sizeof trial->c, trial->c, 0, NULL, NULL));

    for (int row = 0; row < M; row++)
        for (int column = 0; column < N; column++) {
            int sum = 0;
            for (int i = 0; i < K; i++)
                sum += trial->numbers[row][i] * trial->numbers[M + column][i];
            if (trial->c[row][column] != (float)sum)
                return REFUSE(&call, CL_INVALID_KERNEL,
                              "the tensor cores got a trial product wrong: "
                              "C[%d][%d] is %g, not %d",
                              row, column, trial->c[row][column], sum);
        }
    return CL_SUCCESS;
}

static cl_int prove(struct owb *owb, const struct owb_way *way)
{
    struct trial *trial = calloc(1, sizeof *trial);
    if (!trial)
        return NOTE_STATUS("calloc", CL_OUT_OF_HOST_MEMORY);
    cl_int status = prepare(owb, trial);
    if (status == CL_SUCCESS)
        status = run(owb, way, trial);
    if (trial->result)
        clReleaseMemObject(trial->result);
    if (trial->maps)
        clReleaseMemObject(trial->maps);
    if (trial->factors)
        clReleaseMemObject(trial->factors);
    if (trial->queue)
        clReleaseCommandQueue(trial->queue);
    free(trial);
    return status;
}

/* Choosing */

static bool works(struct owb *owb, const struct owb_way *way)
{
    return owb->capability >= way->least_capability &&
           owb->capability <= way->most_capability &&
           (way->route != OWB_ROUTE_WGMMA || owb->wgmma) &&
           prove(owb, way) == CL_SUCCESS;
}

void owb_choose_way(struct owb *owb)
{
    for (const struct owb_way *way = owb_ways; !owb->way; way++)
        if (way->route == OWB_ROUTE_PORTABLE || works(owb, way))
            owb->way = way;
}

cl_int owb_hgemm_route(struct owb *owb, enum owb_route *route)
{
    struct owb_call call = {.name = __func__};
    if (!owb || !route)
        return REFUSE(&call, CL_INVALID_VALUE, "an argument is NULL");
    owb_lock(owb);
    owb_choose_way(owb);
    *route = owb->way->route;
    return owb_unlock(owb, CL_SUCCESS);
}
