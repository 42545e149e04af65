#define _GNU_SOURCE
#include "shim.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 24 };

static int log_file = -1;
static const char *site_to_fail, *forks_folder;
static uintptr_t program_start, program_end;

/* The first thing that the system has loaded is the program itself. */
static int locate_program(struct dl_phdr_info *loaded, size_t size, void *data)
{
    (void)size;
    (void)data;
    program_start = loaded->dlpi_addr;
    for (int i = 0; i < loaded->dlpi_phnum; i++)
        if (loaded->dlpi_phdr[i].p_type == PT_LOAD)
            program_end = program_start + loaded->dlpi_phdr[i].p_vaddr +
                          loaded->dlpi_phdr[i].p_memsz;
    return 1; /* look no further */
}

__attribute__((constructor)) static void start(void)
{
    dl_iterate_phdr(locate_program, NULL);
    site_to_fail = getenv("SHIM_FAIL");
    forks_folder = getenv("SHIM_FORKS");
    const char *path = getenv("SHIM_LOG");
    if (!path)
        return;
    log_file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log_file < 0) {
        perror(path);
        abort();
    }
}

struct site find_site(const char *function)
{
    stop_if_forked();
    struct site site;
    int length = snprintf(site.text, sizeof site.text, "%s", function);
    char separator = '@';

    void *frames[MAX_FRAMES];
    int count = backtrace(frames, MAX_FRAMES);
    for (int i = 0; i < count; i++) {
        /* A frame holds a return address, which is just past the call. */
        uintptr_t address = (uintptr_t)frames[i] - 1;
        if (address < program_start || address >= program_end)
            continue;
        length += snprintf(site.text + length, sizeof site.text - length,
                           "%c%#zx", separator, address - program_start);
        separator = ',';
    }
    return site;
}

bool must_fail(const struct site *site)
{
    static atomic_flag has_failed = ATOMIC_FLAG_INIT;
    if (log_file >= 0)
        dprintf(log_file, "call %s\n", site->text);
    if (forks_folder)
        return fork_at(site, forks_folder);
    if (!site_to_fail || strcmp(site_to_fail, site->text) != 0 ||
        atomic_flag_test_and_set(&has_failed))
        return false;
    /* Only what is printed after this line counts as a report. */
    fflush(stdout);
    fputs("\nshim: this call fails\n", stderr);
    return true;
}

void log_taken(const struct site *site, const char *kind, const void *object)
{
    if (object && log_file >= 0)
        dprintf(log_file, "take %s %s %p\n", site->text, kind, object);
}

void log_given(const struct site *site, const char *kind, const void *object)
{
    if (object && log_file >= 0)
        dprintf(log_file, "give %s %s %p\n", site->text, kind, object);
}

void find_real(const char *function, void *pointer)
{
    void *address = dlsym(RTLD_NEXT, function);
    if (!address) {
        fprintf(stderr, "shim: %s\n", dlerror());
        abort();
    }
    memcpy(pointer, &address, sizeof address);
}
