/* The fault shim. LD_PRELOAD puts it between a program and OpenCL.
 *
 * wrappers.awk writes a wrapper for every function in cl.h, out of the pieces
 * declared here. Three variables say what the wrappers do:
 *
 *   SHIM_LOG   a file that gets a line for each call, and for each object that
 *              the program takes or gives back
 *   SHIM_FAIL  a site from such a log; the first call made there fails
 *   SHIM_FORKS a folder; fail every site, each in a fork (see fork.c)
 *
 * A site is a function's name and the chain of addresses in the program that
 * led to the call, as in clFinish@0x1a2b,0x1c00. So a helper that is called
 * from two places makes two sites, and a loop makes one. */
#ifndef WORKBOOK_SHIM_H
#define WORKBOOK_SHIM_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl.h>

#include <stdbool.h>

/* Almost any call may return this, and no program can have meant it. */
#define INJECTED_STATUS CL_OUT_OF_HOST_MEMORY

struct site {
    char text[512];
};

struct site find_site(const char *function);

/* Log the call, and say whether it is the one to fail. */
bool must_fail(const struct site *site);

/* Log that the program now owes one more release of `object`, or one fewer.
 * `kind` is a word such as cl_mem or mapping. */
void log_taken(const struct site *site, const char *kind, const void *object);
void log_given(const struct site *site, const char *kind, const void *object);

/* The first time that `site` is seen, split the program in two. True in the
 * copy, whose output goes to a file in `folder` that is named after the site.
 * False in the original, once the copy has ended. */
bool fork_at(const struct site *site, const char *folder);

/* End the program if it is such a copy, which can't use the driver. */
void stop_if_forked(void);

/* Store the address of OpenCL's own `function` in a function pointer. */
void find_real(const char *function, void *pointer);

#endif
