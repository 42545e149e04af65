/* The only file of the helpers that asks which system it is on. */
#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "workbook.h"

#include <errno.h>
#include <sys/stat.h>

#if defined(_WIN32) /* ---- Windows, with MinGW or Visual Studio ---- */

#include <direct.h>
#include <io.h>
#include <process.h>
#include <windows.h>

#define mkdir(path, mode) _mkdir(path)
#define CACHES getenv("LOCALAPPDATA"), ""

char *real_path(const char *path)
{
    char *full = access(path, 0) == 0 ? _fullpath(NULL, path, 0) : NULL;
    for (char *c = full; c && (c = strchr(c, '\\'));)
        *c = '/';
    /* Under Wine the kernel compiler is Linux's, and its root is drive Z. */
    if (full && wb_under_wine() && *full == 'Z')
        memmove(full, full + 2, strlen(full) - 1);
    return full;
}

static char *program_path(void)
{
    char path[4096] = "";
    GetModuleFileNameA(NULL, path, sizeof path - 1);
    return real_path(path);
}

char *wb_from_utf16(char *bytes, size_t *size)
{
    char *text = allocate(2 * *size + 1, 1);
    if (*bytes == '\xFE')
        _swab(bytes, bytes, (int)*size);
    *size = WideCharToMultiByte(CP_UTF8, 0, (wchar_t *)bytes, (int)*size / 2,
                                text, 2 * (int)*size, NULL, NULL);
    return text;
}

bool replace_file(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
}

/* Windows can't remove a file that is open, so there it stays. */
void begin_removing_on_signal(const char *path)
{
    (void)path;
}

void end_removing_on_signal(void)
{
}

double now_seconds(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

void sleep_seconds(double seconds)
{
    Sleep((DWORD)(seconds * 1000 + 0.999));
}

#else /* ---- Linux and macOS ---- */

#include <iconv.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#define CACHES getenv("HOME"), "/Library/Caches"
#else
#define CACHES getenv("HOME"), "/.cache"
#endif

char *real_path(const char *path)
{
    return realpath(path, NULL);
}

static char *program_path(void)
{
    char path[4096] = "/proc/self/exe";
#if defined(__APPLE__)
    _NSGetExecutablePath(path, &(uint32_t){sizeof path});
#endif
    return real_path(path);
}

char *wb_from_utf16(char *bytes, size_t *size)
{
    size_t room = 2 * *size;
    char *text = allocate(room + 1, 1), *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    iconv(converter, &bytes, size, &end, &room);
    iconv_close(converter);
    *size += (size_t)(end - text); /* more than the text, if some is left */
    return text;
}

bool replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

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

#endif /* ---- Every system ---- */

char *path_beside_program(const char *name)
{
    char *program = program_path();
    if (!program)
        die("Can't find the folder of this program, where %s should be.", name);
    *strrchr(program, '/') = '\0';
    char *beside = format_string("%s/%s", program, name);
    free(program);
    return beside;
}

enum path_kind path_kind(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return PATH_MISSING;
    if ((about.st_mode & S_IFMT) == S_IFREG)
        return PATH_FILE;
    return (about.st_mode & S_IFMT) == S_IFDIR ? PATH_FOLDER : PATH_OTHER;
}

char *wb_read_file(const char *path, size_t most, size_t *size,
                   const char **reason)
{
    /* Look before opening: to open a pipe is to wait for its writer. And open
     * with "rb", since text mode alters bytes on Windows. */
    struct stat about = {0};
    enum path_kind kind = path_kind(path);
    FILE *file = NULL;
    if (kind == PATH_FOLDER)
        *reason = "it is a folder";
    else if (kind == PATH_OTHER)
        *reason = "it is a pipe or a device, not a file";
    else if (stat(path, &about) == 0 && (uint64_t)about.st_size > most)
        *reason = "it is too large";
    else if (!(file = fopen(path, "rb")))
        *reason = strerror(errno);
    if (!file)
        return NULL;
    char *bytes = allocate((size_t)about.st_size + 1, 1);
    *size = fread(bytes, 1, (size_t)about.st_size, file);
    fclose(file);
    if (*size == (size_t)about.st_size)
        return bytes;
    *reason = "only part of it could be read";
    free(bytes);
    return NULL;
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
    return access(path, 2 /* W_OK */) == 0;
}

void copy_permissions(const char *from, const char *to)
{
    struct stat about;
    if (stat(from, &about) == 0)
        chmod(to, about.st_mode & 0777);
}

bool make_folders(const char *path)
{
    char *parent = format_string("%s", path);
    for (char *end = parent; *end && (end = strchr(end + 1, '/')); *end = '/') {
        *end = '\0';
        mkdir(parent, 0777); /* a failure here fails the last step too */
    }
    free(parent);
    return mkdir(path, 0777) == 0 ||
           (errno == EEXIST && path_kind(path) == PATH_FOLDER);
}

char *cache_folder(void)
{
    const char *chosen = getenv("XDG_CACHE_HOME"), *usual[] = {CACHES};
    if (chosen && *chosen)
        return format_string("%s", chosen);
    return usual[0] && *usual[0] ? format_string("%s%s", usual[0], usual[1])
                                 : NULL;
}

bool wb_under_wine(void)
{
#if defined(_WIN32)
    return GetProcAddress(GetModuleHandleA("ntdll"), "wine_get_version");
#endif
    return false;
}

long process_id(void)
{
    return (long)getpid();
}

bool stderr_is_terminal(void)
{
    return isatty(fileno(stderr));
}
