/* Exercise 24: get the kernel out of a module that came with no source.
 *
 * `words` is a whole SPIR-V module of `count` words, which `device` can take.
 * It holds one kernel, and nobody has told you its name. The name is in the
 * instruction OpEntryPoint, whose opcode is 15:
 *
 *     word 0     the length and the opcode
 *     word 1     the kind of entry point
 *     word 2     the number of its function
 *     word 3...  its name, which you can read in place as a C string
 *
 * Find the name, make a program of the module, and return its kernel, ready to
 * run. The caller releases the kernel, and anything else is yours to release.
 */
#define CL_TARGET_OPENCL_VERSION 300
#include "workbook.h"

cl_kernel load_kernel(cl_context context, cl_device_id device,
                      const cl_uint *words, size_t count)
{
    (void)context; /* TODO: you will need all four. */
    (void)device;
    (void)words;
    (void)count;
    return NULL;
}
