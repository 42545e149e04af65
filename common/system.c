/* The only file of the helpers that asks which system it is on. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "system.h"

#include "die.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(_WIN32)
#include <malloc.h>
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

char *real_path(const char *path)
{
#if defined(_WIN32)
    char *full = access(path, F_OK) == 0 ? _fullpath(NULL, path, 0) : NULL;
    for (char *c = full; c && *c; c++)
        if (*c == '\\')
            *c = '/';
    return full;
#else
    return realpath(path, NULL);
#endif
}

static char *program_path(void)
{
#if defined(_WIN32)
    char path[4096];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    return length > 0 && length < sizeof path ? real_path(path) : NULL;
#elif defined(__APPLE__)
    char path[4096];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? real_path(path) : NULL;
#else
    return real_path("/proc/self/exe");
#endif
}

char *path_beside_program(const char *name)
{
    char *program = program_path();
    if (!program)
        die("Can't find the folder of this program, where %s should be: %s.",
            name, strerror(errno));
    int folder_length = (int)(strrchr(program, '/') - program);
    char *path = format_string("%.*s/%s", folder_length, program, name);
    free(program);
    return path;
}

enum path_kind path_kind(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return PATH_MISSING;
    if (S_ISREG(about.st_mode))
        return PATH_FILE;
    return S_ISDIR(about.st_mode) ? PATH_FOLDER : PATH_OTHER;
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return false;
    if (first.st_ino != 0)
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;

    /* This system doesn't number its files, so go by their full names. */
    char *full_a = real_path(a), *full_b = real_path(b);
    bool same = full_a && full_b && strcmp(full_a, full_b) == 0;
    free(full_a);
    free(full_b);
    return same;
}

bool is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

void copy_permissions(const char *from, const char *to)
{
    struct stat about;
    if (stat(from, &about) == 0)
        chmod(to, about.st_mode & 0777);
}

static bool make_folder(const char *path)
{
#if defined(_WIN32)
    int result = mkdir(path);
#else
    int result = mkdir(path, 0777);
#endif
    return result == 0 || (errno == EEXIST && path_kind(path) == PATH_FOLDER);
}

bool make_folders(const char *path)
{
    char *parent = format_string("%s", path);
    for (char *c = parent; *c; c++) {
        if (*c == '/' && c != parent) {
            *c = '\0';
            make_folder(parent); /* a failure here fails the last step too */
            *c = '/';
        }
    }
    free(parent);
    return make_folder(path);
}

bool replace_file(const char *from, const char *to)
{
#if defined(_WIN32)
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
#else
    return rename(from, to) == 0;
#endif
}

#if defined(_WIN32)
/* Windows can't remove a file that is open, so there it stays. */
void begin_removing_on_signal(const char *path)
{
    (void)path;
}

void end_removing_on_signal(void)
{
}
#else
enum { STOP_SIGNALS = 3 };
static const int stop_signals[STOP_SIGNALS] = {SIGHUP, SIGINT, SIGTERM};
static struct sigaction earlier_actions[STOP_SIGNALS]; /* a driver's, perhaps */
static const char *unfinished_file;

static void remove_and_stop(int number)
{
    unlink(unfinished_file);
    end_removing_on_signal();
    raise(number);
}

void begin_removing_on_signal(const char *path)
{
    unfinished_file = path;
    struct sigaction action = {.sa_handler = remove_and_stop};
    for (int i = 0; i < STOP_SIGNALS; i++) {
        sigaction(stop_signals[i], NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler != SIG_IGN) /* as under nohup */
            sigaction(stop_signals[i], &action, NULL);
    }
}

void end_removing_on_signal(void)
{
    for (int i = 0; i < STOP_SIGNALS; i++)
        sigaction(stop_signals[i], &earlier_actions[i], NULL);
}
#endif

static char *below_variable(const char *variable, const char *rest)
{
    const char *folder = getenv(variable);
    return folder && *folder ? format_string("%s%s", folder, rest) : NULL;
}

char *cache_folder(void)
{
    char *chosen = below_variable("XDG_CACHE_HOME", "");
    if (chosen)
        return chosen;
#if defined(_WIN32)
    return below_variable("LOCALAPPDATA", "");
#elif defined(__APPLE__)
    return below_variable("HOME", "/Library/Caches");
#else
    return below_variable("HOME", "/.cache");
#endif
}

long process_id(void)
{
    return (long)getpid();
}

bool stderr_is_terminal(void)
{
    return isatty(STDERR_FILENO);
}

double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void sleep_seconds(double seconds)
{
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

void *allocate_aligned(size_t alignment, size_t size)
{
    void *memory = NULL;
    if (alignment < sizeof(void *))
        alignment = sizeof(void *);
#if defined(_WIN32)
    memory = _aligned_malloc(size ? size : 1, alignment);
#else
    if (posix_memalign(&memory, alignment, size ? size : 1) != 0)
        memory = NULL;
#endif
    if (!memory)
        die("Out of host memory: no room for %zu aligned bytes.", size);
    return memory;
}

void free_aligned(void *memory)
{
#if defined(_WIN32)
    _aligned_free(memory);
#else
    free(memory);
#endif
}
