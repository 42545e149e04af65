/* owb_hgemm against a loop in double, by every route. On any device that has
 * room, the tensor cores' tilings also run, on the model of their PTX. */
#include "support/model.h"

#include "hgemm/route.h"

#include <CL/cl_half.h>
#include <math.h>

struct job {
    size_t m, n, k;
    bool by_columns, a_turned, b_turned;
    bool aligned; /* the factors need no copy, if their rows are whole chunks */
    bool fractions; /* and not whole numbers, which add up exactly */
    float alpha, beta;
};

/* A matrix of `rows` x `columns`, with NaNs in the gaps between stored rows. */
struct matrix {
    size_t down, along, ld, count;
    float *values;
};

static struct matrix random_matrix(const struct job *job, size_t rows,
                                   size_t columns, bool turned)
{
    size_t length = turned ? rows : columns, lines = turned ? columns : rows;
    size_t ld = length + random_bits() % 3 * (job->aligned ? 8 : 1);
    struct matrix x = {.down = turned ? 1 : ld,
                       .along = turned ? ld : 1,
                       .ld = ld,
                       .count =
                           lines && length ? (lines - 1) * ld + length : 0};
    x.values = allocate(x.count, sizeof(float));
    for (size_t i = 0; i < x.count; i++) {
        float value =
            job->fractions ? random_float(-1, 1) : (float)random_int(-3, 3);
        value = cl_half_to_float(cl_half_from_float(value, CL_HALF_RTE));
        x.values[i] = i % ld < length ? value : NAN;
    }
    return x;
}

static struct array upload(const struct way *way, struct matrix x, bool aligned)
{
    size_t skipped = aligned ? 8 : 0;
    cl_half *halves = allocate(skipped + x.count, sizeof *halves);
    for (size_t i = 0; i < x.count; i++)
        halves[skipped + i] = cl_half_from_float(x.values[i], CL_HALF_RTE);
    struct array array = {.offset = skipped};
    if (aligned)
        array.buffer = guarded_buffer(way->trial, halves,
                                      (skipped + x.count) * sizeof *halves);
    else
        array = make_array(way, halves, x.count, sizeof *halves);
    free(halves);
    return array;
}

static void try_product(struct way *way, struct job j)
{
    struct matrix a = random_matrix(&j, j.m, j.k, j.a_turned != j.by_columns);
    struct matrix b = random_matrix(&j, j.k, j.n, j.b_turned != j.by_columns);
    struct matrix c = random_matrix(&j, j.m, j.n, j.by_columns);
    struct array in[] = {upload(way, a, j.aligned), upload(way, b, j.aligned)};
    if (j.beta == 0)
        poison(c.values, c.count * sizeof(float));
    struct array out = make_array(way, c.values, c.count, sizeof(float));
    await(way, owb_hgemm(way->owb, any_queue(way),
                         j.by_columns ? OWB_COLUMN_MAJOR : OWB_ROW_MAJOR,
                         j.a_turned ? OWB_TRANSPOSED : OWB_AS_IS,
                         j.b_turned ? OWB_TRANSPOSED : OWB_AS_IS, j.m, j.n, j.k,
                         j.alpha, in[0].buffer, in[0].offset, a.ld,
                         in[1].buffer, in[1].offset, b.ld, j.beta, out.buffer,
                         out.offset, c.ld, 0, NULL, &way->done));

    float *got = allocate(c.count, sizeof *got);
    bool right = take_array(way, out, got);
    for (size_t row = 0; row < j.m; row++)
        for (size_t column = 0; column < j.n; column++) {
            size_t at = row * c.down + column * c.along;
            double sum = 0, sizes = 0;
            for (size_t i = 0; i < j.k; i++) {
                double term = (double)a.values[row * a.down + i * a.along] *
                              b.values[i * b.down + column * b.along];
                sum += term;
                sizes += fabs(term);
            }
            sum = j.alpha * sum + (j.beta == 0 ? 0 : j.beta * c.values[at]);
            right &= fabs(got[at] - sum) <= (j.fractions ? 1e-6 * sizes : 0);
            c.values[at] = got[at];
        }
    right &= same_bytes("C's gaps", got, c.values, c.count * sizeof *got);
    expect(way->trial, right,
           "%s, %zu x %zu x %zu, by columns %d, transposes %d %d, aligned %d, "
           "alpha %g, beta %g",
           way->name, j.m, j.n, j.k, j.by_columns, j.a_turned, j.b_turned,
           j.aligned, j.alpha, j.beta);
    for (int i = 0; i < 2; i++)
        CL_CHECK(clReleaseMemObject(in[i].buffer));
    free(got);
    free(c.values);
    free(b.values);
    free(a.values);
}

/* Each kind of half, times one: the least, the largest, and infinities. */
static void try_edge_values(struct way *way)
{
    static const cl_half edges[] = {0x0001, 0x83FF, 0x0400, 0x3555, 0x7BFF,
                                    0xFBFF, 0x7C00, 0xFC00, 0x7E00};
    enum { COUNT = sizeof edges / sizeof *edges };
    cl_half one = 0x3C00;
    struct array a = make_array(way, edges, COUNT, sizeof one);
    struct array b = make_array(way, &one, 1, sizeof one);
    struct array c = make_array(way, NULL, COUNT, sizeof(float));
    await(way, owb_hgemm(way->owb, any_queue(way), OWB_ROW_MAJOR, OWB_AS_IS,
                         OWB_AS_IS, COUNT, 1, 1, 1, a.buffer, a.offset, 1,
                         b.buffer, b.offset, 1, 0, c.buffer, c.offset, 1, 0,
                         NULL, &way->done));
    float got[COUNT];
    bool right = take_array(way, c, got);
    for (int i = 0; i < COUNT; i++) {
        float value = cl_half_to_float(edges[i]);
        right &= isnan(value) ? isnan(got[i]) != 0 : got[i] == value;
    }
    expect(way->trial, right, "%s, edge values", way->name);
    CL_CHECK(clReleaseMemObject(b.buffer));
    CL_CHECK(clReleaseMemObject(a.buffer));
}

static void try_products(struct way *way)
{
    bool small = way->trial->small;
    try_edge_values(way);
    for (int i = 0; i < 8; i++)
        try_product(way, (struct job){13, 9, 24, i & 1, i & 2, i & 4,
                                      .aligned = i % 3, .alpha = 2,
                                      .beta = (float)(i % 3 - 1)});
    try_product(way, (struct job){0, 5, 5, .alpha = 1});
    try_product(way, (struct job){5, 3, 0, .alpha = 1, .beta = 2});
    try_product(way, (struct job){5, 3, 7, .alpha = 0});
    try_product(way, (struct job){13, 9, 27, .fractions = true, .alpha = 1});
    /* Two slices on the portable route. */
    try_product(way, (struct job){2, 1, 4103, .alpha = 1, .beta = 3});
    if (small)
        return;
    /* Whole tiles, and then more than one band of them. */
    try_product(way,
                (struct job){256, 256, 512, .b_turned = true, .aligned = true,
                             .fractions = true, .alpha = 1});
    try_product(way, (struct job){1300, 515, 9, .alpha = -1, .beta = 1});
    /* Each new shape may be a new program, which a CPU is slow to build. */
    for (int i = 0; i < (way->owb->nvidia ? 24 : 5); i++) {
        struct job j = {.m = awkward_size(300), .alpha = 1};
        j.n = awkward_size(600);
        j.k = awkward_size(400);
        j.by_columns = random_bits() % 2;
        j.a_turned = random_bits() % 2;
        j.b_turned = random_bits() % 2;
        j.beta = (float)random_int(0, 1);
        if (i % 3 == 0) {
            j.aligned = true;
            j.m = ceil_div(j.m, 8) * 8;
            j.n = ceil_div(j.n, 8) * 8;
            j.k = ceil_div(j.k, 8) * 8;
        }
        try_product(way, j);
    }
}

/* One tiling, with the factors read in place: turned or not, and with k whole
 * and in parts. `turns` has a bit for each factor. */
static void try_tiling(struct way *way, const struct owb_half_tiling *s,
                       int turns)
{
    const struct owb_way *chosen = way->owb->way;
    struct owb_way only = {.route = chosen->route, .tilings = {s}};
    way->owb->way = &only;
    for (int split = 0; split <= !way->trial->small; split++) {
        struct job j = {.m = s->tile_m + 8 * awkward_size(3),
                        .n = s->tile_n + 8 * awkward_size(3),
                        .k = split ? 2048 : s->depth,
                        .a_turned = turns & 1,
                        .b_turned = !(turns & 2),
                        .aligned = true,
                        .alpha = 2,
                        .beta = (float)random_int(-1, 0)};
        /* Only with both turned is an odd k read in place. */
        j.k += awkward_size(8) * (turns == 3 ? 1 : 8);
        if (split)
            j.m = j.m % s->tile_m + 8;
        struct owb_tiles plan = {
            .m = (cl_uint)j.m, .n = (cl_uint)j.n, .k = (cl_uint)j.k};
        owb_plan_tiles(way->owb, &plan);
        expect(way->trial, (plan.part_depth < j.k) == split,
               "%s, a k of %zu has parts of %u", way->name, j.k,
               plan.part_depth);
        try_product(way, j);
    }
    /* Too few compute units for all the tiles, of which one is whole and the
     * others are not. A group of wgmma's then does several, and each may start
     * in any stage. */
    cl_uint units = way->owb->compute_units;
    way->owb->compute_units = 1 + random_bits() % 2;
    if (!way->trial->small)
        try_product(way, (struct job){
                             s->tile_m + 8, s->tile_n + 8, 8 * awkward_size(40),
                             .a_turned = turns & 1, .b_turned = !(turns & 2),
                             .aligned = true, .alpha = 1});
    way->owb->compute_units = units;
    way->owb->way = chosen;
}

static void try_tilings(struct way *way)
{
    const struct owb_half_tiling *const *tilings = way->owb->way->tilings;
    /* wgmma's route ends with some of the other route's tilings. */
    for (int i = 0; tilings[i] && tilings[i]->wgmma == tilings[0]->wgmma; i++)
        for (int turns = 0; turns < 4; turns++)
            if (way->owb->nvidia || way->trial->wide || turns == 3)
                try_tiling(way, tilings[i], turns);
}

static void try_refusals(struct way *way)
{
    cl_mem in = guarded_buffer(way->trial, NULL, 744); /* 500 halves in all */
    cl_mem out = guarded_buffer(way->trial, NULL, 744);
    const struct {
        const char *what;
        size_t m, k, lda, ldb;
        cl_mem c;
        int layout, op;
        cl_int status;
    } cases[] = {
        {"no such layout", 5, 5, 5, 5, out, 2, 0, CL_INVALID_VALUE},
        {"no such op", 5, 5, 5, 5, out, 0, 2, CL_INVALID_VALUE},
        {"2^31 rows", 1u << 31, 5, 5, 5, out, 0, 0, CL_INVALID_VALUE},
        {"a short lda", 5, 5, 4, 5, out, 0, 0, CL_INVALID_VALUE},
        {"a short ldb", 5, 5, 5, 4, out, 0, 0, CL_INVALID_VALUE},
        {"one half too few", 2, 5, 496, 5, out, 0, 0, CL_INVALID_BUFFER_SIZE},
        {"just enough", 2, 5, 495, 5, out, 0, 0, CL_SUCCESS},
        {"a short B", 1, 101, 101, 5, out, 0, 0, CL_INVALID_BUFFER_SIZE},
        {"a short C", 51, 1, 1, 5, out, 0, 0, CL_INVALID_BUFFER_SIZE},
        {"no C", 5, 5, 5, 5, NULL, 0, 0, CL_INVALID_MEM_OBJECT},
        {"C over A", 5, 5, 5, 5, in, 0, 0, CL_MEM_COPY_OVERLAP}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect(way->trial,
               owb_hgemm(way->owb, way->trial->queue,
                         (enum owb_layout)cases[i].layout,
                         (enum owb_op)cases[i].op, OWB_AS_IS, cases[i].m, 5,
                         cases[i].k, 1, in, 0, cases[i].lda, in, 0,
                         cases[i].ldb, 0, cases[i].c, 0, 5, 0, NULL,
                         NULL) == cases[i].status,
               "%s", cases[i].what);
    CL_CHECK(clFinish(way->trial->queue));
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));

    struct owb *none;
    expect(way->trial,
           owb_create(&none, way->trial->context, way->trial->device,
                      OWB_PORTABLE | OWB_WGMMA) == CL_INVALID_VALUE,
           "portable, and wgmma too");
    expect(way->trial, owb_hgemm_route(way->owb, NULL) == CL_INVALID_VALUE,
           "nowhere to put the route");
}

static void try_retargeting(struct trial *trial)
{
    char ptx[80] = ".version 10.0\n.target sm_90, more\n"
                   "//sm_90a one;\n// kept\n//sm_90a two;";
    const char *edited = ".version 10.0\n.target sm_90a, more\n"
                         "         one;\n// kept\n         two;";
    for (int i = 0; i < 2; i++)
        expect(trial, owb_retarget(ptx) && strcmp(ptx, edited) == 0,
               "PTX for sm_90 became %s", ptx);
    char older[][32] = {".version 9.0\n.target sm_86\n",
                        ".version 8.5\n.target sm_90\n"};
    for (int i = 0; i < 2; i++)
        expect(trial, !owb_retarget(older[i]), "%s was retargeted", older[i]);
}

/* Let the device pass for one of NVIDIA's while a handle chooses its route. */
static void try_models(const struct way *real)
{
    static const struct {
        const char *name;
        cl_uint capability;
        unsigned flags;
        enum owb_route route;
        const char *right, *wrong, *reason;
    } cases[] = {
        {"too old for mma", 7, OWB_WGMMA, OWB_ROUTE_PORTABLE, .right = NULL},
        {"mma, small tiles", 8, OWB_WGMMA, OWB_ROUTE_MMA, .right = NULL},
        {"mma, large tiles", 9, 0, OWB_ROUTE_MMA, .right = NULL},
        {"wgmma", 9, OWB_WGMMA, OWB_ROUTE_WGMMA, .right = NULL},
        {"an mma that does not build", 8, 0, OWB_ROUTE_PORTABLE,
         "(top + 8 * down", "(no_such_name + 8 * down", "no_such_name"},
        {"an mma that waits too little", 8, 0, OWB_ROUTE_PORTABLE,
         "(unit, STAGES - 2)", "(unit, STAGES - 1)", "trial product wrong"},
        {"a wait for the wrong phase", 9, OWB_WGMMA, OWB_ROUTE_MMA,
         "turn / STAGES % 2", "0", "trial product wrong"},
        {"a wgmma that is wrong", 9, OWB_WGMMA, OWB_ROUTE_MMA, "order = 1",
         "order = 0", "trial product wrong"}};
    struct trial *trial = real->trial;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bool large = cases[i].capability == 9;
        if (trial->small && (large || cases[i].wrong))
            continue;
        struct way way;
        if (!open_model(&way, real, cases[i].name, cases[i].capability,
                        cases[i].flags))
            continue;
        use_model(&way, "hgemm", cases[i].right, cases[i].wrong);
        NOTE_STATUS("an earlier call", CL_INVALID_VALUE);
        enum owb_route route;
        OWB_CHECK(owb_hgemm_route(way.owb, &route));

        const char *reason = cases[i].reason ? cases[i].reason : "an earlier";
        expect(
            trial, route == cases[i].route && strstr(owb_last_error(), reason),
            "%s took route %d, after: %s", way.name, route, owb_last_error());
        if (route == OWB_ROUTE_PORTABLE || cases[i].wrong)
            try_edge_values(&way);
        else
            try_tilings(&way);
        /* Its one tiling takes few builds. */
        if (route == OWB_ROUTE_MMA && !large)
            try_products(&way);
        OWB_CHECK(owb_release(way.owb));
    }
}

/* A real device must take the best route that it has: no silent fallback. */
static void try_route(struct way *way)
{
    enum owb_route route, best = OWB_ROUTE_PORTABLE;
    if (way->owb->capability >= 8)
        best = way->owb->wgmma && way->owb->capability == 9 ? OWB_ROUTE_WGMMA
                                                            : OWB_ROUTE_MMA;
    OWB_CHECK(owb_hgemm_route(way->owb, &route));
    expect(way->trial, route == best, "%s took route %d, after: %s", way->name,
           route, owb_last_error());
    try_products(way);
    try_tilings(way);
}

static void test(struct way *way)
{
    try_refusals(way);
    try_route(way);
    if (way->gpu && way->flags & OWB_PORTABLE) {
        try_retargeting(way->trial);
        try_models(way);
    }
    if (way->owb->capability == 9) {
        struct way asked = *way;
        asked.name = "NVIDIA's wgmma";
        OWB_CHECK(owb_create(&asked.owb, way->trial->context,
                             way->trial->device, way->flags | OWB_WGMMA));
        try_route(&asked);
        OWB_CHECK(owb_release(asked.owb));
    }
}

int main(int argc, char **argv)
{
    return try_each_way("hgemm", argc, argv, test);
}
