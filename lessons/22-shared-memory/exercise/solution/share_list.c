/* Exercise 22: move a linked list into shared virtual memory. */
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
    size_t size = count * sizeof *shared;
    CL_CHECK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, shared, size, 0,
                             NULL, NULL));

    /* The old pointers lead back to host memory, so each gets a new one. */
    const struct link *from = first;
    for (size_t i = 0; i < count; i++) {
        shared[i].value = from->value;
        shared[i].next = i + 1 < count ? &shared[i + 1] : NULL;
        from = from->next;
    }

    CL_CHECK(clEnqueueSVMUnmap(queue, shared, 0, NULL, NULL));
}
