/* What the files of owb_hgemm share. This header is not installed. */
#ifndef WORKBOOK_HGEMM_ROUTE_H
#define WORKBOOK_HGEMM_ROUTE_H

#include "sgemm/product.h"

enum { OWB_CHUNK = 8 }; /* the halves that are moved as one */

/* The sizes that hgemm.cl describes. */
struct owb_half_tiling {
    size_t tile_m, tile_n, warp_m, warp_n, depth, layers, stages;
    bool wgmma;
    double step_time; /* see plan.c */
};

/* A route, and its tilings up to a NULL. The first is for large products. */
struct owb_way {
    enum owb_route route;
    cl_uint least_capability, most_capability;
    const struct owb_half_tiling *tilings[8];
};

/* A factor in whole chunks. Both distances are in chunks. */
struct owb_chunks {
    cl_mem buffer;
    cl_ulong offset;
    cl_uint ld;
    bool turned; /* its stored rows run across k */
};

/* A product in the form that the tensor cores' kernel takes. */
struct owb_tiles {
    const struct owb_half_tiling *tiling;
    cl_uint m, n, k, part_depth;
    cl_float alpha, beta;
    struct owb_chunks a, b;
    struct owb_matrix c;
    cl_mem maps; /* for wgmma: owb_map_bytes of room */
};

/* plan.c */

extern const struct owb_way owb_ways[]; /* the best first, the portable last */

/* Set the tiling and the part_depth that should be fastest for these sizes, and
 * for those factors that have a buffer already. */
void owb_plan_tiles(const struct owb *owb, struct owb_tiles *t);

/* route.c */

/* Set owb->way, unless it is set. This can't fail, as the portable route is
 * always left. */
void owb_choose_way(struct owb *owb);

/* tiles.c */

size_t owb_map_bytes(const struct owb *owb);

cl_int owb_launch_tiles(struct owb_call *call, const struct owb_tiles *t);

/* Make PTX for sm_90 into PTX for sm_90a, with the marked instructions of
 * wgmma_ptx.cl brought to life. The text grows by a byte. False if it has
 * another target, or is too old. */
bool owb_retarget(char *ptx);

#endif
