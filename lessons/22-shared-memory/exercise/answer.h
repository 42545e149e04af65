#define CL_TARGET_OPENCL_VERSION 300
#include "workbook.h"

struct link;

void share_list(cl_command_queue queue, struct link *shared,
                const struct link *first, size_t count);

/* A CPU forgives a missing map or unmap, so the checker watches for them. */
__typeof__(clEnqueueSVMMap) watched_map;
__typeof__(clEnqueueSVMUnmap) watched_unmap;
#ifndef IN_CHECKER
#define clEnqueueSVMMap watched_map
#define clEnqueueSVMUnmap watched_unmap
#endif
