/* Exercise 22: move a linked list into shared virtual memory.
 *
 * `first` starts a list of `count` links (at least one), which lie scattered
 * in ordinary host memory.
 *
 * `shared` is coarse-grained memory from clSVMAlloc, with room for `count`
 * links, and is not mapped. Copy the list into it, so that a kernel can start
 * at shared[0] and meet the same values in the same order.
 *
 * The code below would seem to work on a CPU. On a graphics card it has two
 * faults. If you map, do it as the lesson does: all of the block, blocking. */
#define CL_TARGET_OPENCL_VERSION 300
#include "workbook.h"

/* The kernel has the same struct, so leave this as it is. */
struct link {
    struct link *next; /* NULL in the last one */
    cl_uint value;
};

void share_list(cl_command_queue queue, struct link *shared,
                const struct link *first, size_t count)
{
    (void)queue; /* TODO: you will need this. */
    const struct link *from = first;
    for (size_t i = 0; i < count; i++) {
        shared[i] = *from;
        from = from->next;
    }
}
