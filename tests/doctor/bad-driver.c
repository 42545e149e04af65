/* A driver that goes wrong as soon as the loader speaks to it. It hangs if it
 * was built with -DHANG, and crashes otherwise. */
#define _POSIX_C_SOURCE 200809L
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

void *clGetExtensionFunctionAddress(const char *name)
{
    (void)name;
#ifdef HANG
    pause();
#else
    raise(SIGSEGV);
#endif
    return NULL;
}
