/* What the two halves of owb_hgemm share. This header is not installed. */
#ifndef WORKBOOK_HGEMM_ROUTE_H
#define WORKBOOK_HGEMM_ROUTE_H

#include "sgemm/product.h"

enum { OWB_CHUNK = 8 }; /* the halves that are moved as one */

/* A route, with the sizes that hgemm.cl describes. */
struct owb_way {
    enum owb_route route;
    cl_uint least_capability, most_capability;
    size_t tile_m, tile_n, depth, stages, group;
};

/* A factor whose rows run along k. Both distances are in chunks. */
struct owb_chunks {
    cl_mem buffer;
    cl_ulong offset;
    cl_uint ld;
};

/* A product in the form that the tensor cores' kernel takes. */
struct owb_tiles {
    cl_uint m, n, chunks;
    cl_float alpha, beta;
    struct owb_chunks a, b;
    struct owb_matrix c;
};

/* Set owb->way and owb->way_program, unless they are set. This can't fail, as
 * the portable route is always left. */
void owb_choose_way(struct owb *owb);

cl_int owb_launch_tiles(struct owb_call *call, const struct owb_way *way,
                        const struct owb_program *program,
                        const struct owb_tiles *t);

/* Make PTX for sm_90 into PTX for sm_90a, with ptx.cl's marked instructions
 * brought to life. The text grows by a byte. False if it has another target. */
bool owb_retarget(char *ptx);

#endif
