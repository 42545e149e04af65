/* The checker has OpenCL functions of its own, which the linker prefers to the
 * loader's. Each tells objects.c and calls the real one. They are hidden, so
 * that a driver's calls to itself are not counted. Include this file first. */
#ifndef TUTOR_INTERCEPT_H
#define TUTOR_INTERCEPT_H

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include "tutor.h"

#if defined(_WIN32)
#include <windows.h>
#define LOOK_UP(name) GetProcAddress(GetModuleHandleA("OpenCL.dll"), name)
#define HIDDEN
#else
#include <dlfcn.h>
#define LOOK_UP(name) dlsym(RTLD_NEXT, name)
#define HIDDEN __attribute__((visibility("hidden")))
#endif

typedef void (*function)(void);

static inline function find_real(const char *name)
{
    function real = __extension__(function) LOOK_UP(name);
    if (!real)
        skip_lesson("this OpenCL library has no %s.", name);
    return real;
}

#define REAL(name) ((__typeof__(&(name)))find_real(#name))

#endif
