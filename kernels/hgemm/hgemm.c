/* owb_hgemm: check a product, put its factors into the form that the handle's
 * route takes, and launch it. */
#include "route.h"

enum { PACK, WIDEN };
enum { A_SLOT = 1, B_SLOT, MAPS_SLOT }; /* the float product has slot 0 */

/* A factor as rows that run along k: op(A)'s rows, or op(B)'s columns. */
struct factor {
    struct owb_matrix matrix;
    size_t rows;
    bool turned; /* stored with those rows as its columns */
};

static struct factor factor_a(const struct owb_product *p)
{
    return (struct factor){p->a, p->m, p->a.transposed};
}

static struct factor factor_b(const struct owb_product *p)
{
    return (struct factor){p->b, p->n, !p->b.transposed};
}

/* A pass of PACK or WIDEN: `chunks` chunks of each row, from element `first`
 * on, with zeros from element `k` on. */
static cl_int copy_factor(struct owb_call *call, int kernel, struct factor x,
                          size_t first, size_t k, cl_uint chunks, cl_mem to)
{
    struct owb_recipe recipe = {
        .name = "hgemm", .kernels = {"pack", "widen"}, .group = 256};
    const struct owb_program *program;
    PASS_ON(owb_program(call->owb, &recipe, &program));
    cl_uint down = x.turned ? 1 : (cl_uint)x.matrix.ld;
    cl_uint along = x.turned ? (cl_uint)x.matrix.ld : 1;
    cl_ulong offset = x.matrix.offset + (cl_ulong)first * along;
    cl_uint rows = (cl_uint)x.rows, left = (cl_uint)(k - first);
    return LAUNCH(call, program, kernel,
                  pieces_of(x.rows * chunks, program->group),
                  ARG(x.matrix.buffer), ARG(offset), ARG(down), ARG(along),
                  ARG(rows), ARG(left), ARG(chunks), ARG(to));
}

/* The portable route */

/* How deep a slice of the factors to widen at a time. All slices are alike. */
static cl_int slice_depth(const struct owb *owb, const struct owb_product *p,
                          size_t *depth)
{
    cl_ulong most_bytes;
    TRY(clGetDeviceInfo(owb->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE,
                        sizeof most_bytes, &most_bytes, NULL));
    size_t rows = p->m > p->n ? p->m : p->n;
    size_t most = OWB_LLVMPIPE_MOST_K / OWB_CHUNK; /* deep enough for any */
    while (most > 1 && most > most_bytes / sizeof(cl_float8) / rows)
        most /= 2;
    size_t chunks = pieces_of(p->k, OWB_CHUNK);
    *depth = OWB_CHUNK * pieces_of(chunks, pieces_of(chunks, most));
    return CL_SUCCESS;
}

/* Without tensor cores the arithmetic is in floats anyway. So widen each half
 * once, and leave the rest to the float product. */
static cl_int multiply_as_floats(struct owb_call *call,
                                 const struct owb_product *p)
{
    struct owb_product floats = *p;
    floats.a = (struct owb_matrix){.name = "a"};
    floats.b = (struct owb_matrix){.name = "b", .transposed = true};
    if (p->k == 0)
        return owb_multiply(call, floats, NULL);

    size_t depth;
    PASS_ON(slice_depth(call->owb, p, &depth));
    floats.k = floats.a.ld = floats.b.ld = depth;
    size_t row_size = depth * sizeof(cl_float);
    PASS_ON(owb_scratch(call, A_SLOT, floats.m * row_size, &floats.a.buffer));
    PASS_ON(owb_scratch(call, B_SLOT, floats.n * row_size, &floats.b.buffer));
    cl_uint chunks = (cl_uint)(depth / OWB_CHUNK);
    for (size_t first = 0; first < p->k; first += depth) {
        PASS_ON(copy_factor(call, WIDEN, factor_a(p), first, p->k, chunks,
                            floats.a.buffer));
        PASS_ON(copy_factor(call, WIDEN, factor_b(p), first, p->k, chunks,
                            floats.b.buffer));
        PASS_ON(owb_multiply(call, floats, NULL));
        floats.beta = 1;
    }
    return CL_SUCCESS;
}

/* The routes through tensor cores */

/* The factor where it lies, or no buffer if that is not in whole chunks. */
static struct owb_chunks in_place(struct factor x, size_t k)
{
    size_t length = x.turned ? x.rows : k;
    if (length % OWB_CHUNK != 0 || x.matrix.ld % OWB_CHUNK != 0 ||
        x.matrix.address_bits % sizeof(cl_ushort8) != 0)
        return (struct owb_chunks){0};
    return (struct owb_chunks){x.matrix.buffer, x.matrix.offset / OWB_CHUNK,
                               (cl_uint)(x.matrix.ld / OWB_CHUNK), x.turned};
}

/* Copy a factor that can't be read in place. A tile can take a turned one only
 * if it has room for whole squares of it. */
static cl_int copy_if_needed(struct owb_call *call, struct factor x, size_t k,
                             bool squares, int slot, struct owb_chunks *chunks)
{
    if (chunks->buffer && (squares || !x.turned))
        return CL_SUCCESS;
    /* Two chunks fill a sector: see plan.c. */
    *chunks = (struct owb_chunks){
        .ld = (cl_uint)(2 * pieces_of(pieces_of(k, OWB_CHUNK), 2))};
    PASS_ON(owb_scratch(call, slot, x.rows * chunks->ld * sizeof(cl_ushort8),
                        &chunks->buffer));
    return copy_factor(call, PACK, x, 0, k, chunks->ld, chunks->buffer);
}

static cl_int multiply_as_halves(struct owb_call *call,
                                 const struct owb_product *p)
{
    struct owb_tiles tiles = {.m = (cl_uint)p->m,
                              .n = (cl_uint)p->n,
                              .k = (cl_uint)p->k,
                              .alpha = p->alpha,
                              .beta = p->beta,
                              .a = in_place(factor_a(p), p->k),
                              .b = in_place(factor_b(p), p->k),
                              .c = p->c};
    owb_plan_tiles(call->owb, &tiles);
    const struct owb_half_tiling *s = tiles.tiling;
    PASS_ON(copy_if_needed(call, factor_a(p), p->k, s->tile_m >= s->depth,
                           A_SLOT, &tiles.a));
    PASS_ON(copy_if_needed(call, factor_b(p), p->k, s->tile_n >= s->depth,
                           B_SLOT, &tiles.b));
    if (s->wgmma)
        PASS_ON(owb_scratch(call, MAPS_SLOT, owb_map_bytes(call->owb),
                            &tiles.maps));
    return owb_launch_tiles(call, &tiles);
}

static cl_int multiply(struct owb_call *call, struct owb_product *p)
{
    PASS_ON(owb_check_product(call, p, sizeof(cl_half)));
    if (p->m == 0 || p->n == 0)
        return CL_SUCCESS;
    owb_choose_way(call->owb);
    return p->k == 0 || call->owb->way->route == OWB_ROUTE_PORTABLE
               ? multiply_as_floats(call, p)
               : multiply_as_halves(call, p);
}

cl_int owb_hgemm(struct owb *owb, cl_command_queue queue,
                 enum owb_layout layout, enum owb_op a_op, enum owb_op b_op,
                 size_t m, size_t n, size_t k, float alpha, cl_mem a,
                 size_t a_offset, size_t lda, cl_mem b, size_t b_offset,
                 size_t ldb, float beta, cl_mem c, size_t c_offset, size_t ldc,
                 cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    struct owb_product p = {.m = m,
                            .n = n,
                            .k = k,
                            .batch = 1,
                            .alpha = alpha,
                            .beta = beta,
                            .a = {"a", a, a_offset, lda, 0, false, 0},
                            .b = {"b", b, b_offset, ldb, 0, false, 0},
                            .c = {"c", c, c_offset, ldc, 0, false, 0}};
    cl_int status = owb_arrange_product(&call, &p, layout, a_op, b_op);
    if (status == CL_SUCCESS)
        status = multiply(&call, &p);
    return owb_end(&call, status);
}
