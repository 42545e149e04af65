/* What differs between Linux, macOS and Windows. */
#ifndef WORKBOOK_SYSTEM_H
#define WORKBOOK_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

#define NO_RETURN __attribute__((noreturn))
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE __attribute__((format(gnu_printf, 1, 2)))
#else
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))
#endif

/* The path of `name` in the folder that holds the running program, whatever
 * the working directory is. Release it with free. */
char *path_beside_program(const char *name);

/* PATH_OTHER is a pipe, a terminal or the like. After PATH_MISSING, errno says
 * why the path could not be looked at. */
enum path_kind { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_OTHER };
enum path_kind path_kind(const char *path);

/* The absolute path with links resolved, or NULL if there is no such file. Two
 * names of one file give the same string. Release it with free. */
char *real_path(const char *path);

/* Whether two paths lead to one existing file, through links of either kind.
 * Ask before writing, so that an output never replaces its input. */
bool same_file(const char *a, const char *b);

/* False, with errno set, if the user may not write to this existing file. */
bool is_writable(const char *path);

/* Give `to` the permissions of `from`, if the file system allows that. */
void copy_permissions(const char *from, const char *to);

/* Create a folder and its parents. False, with errno set, if that fails. */
bool make_folders(const char *path);

/* Rename `from` to `to` in one step, so that a reader of `to` sees the old file
 * or the new one and never half of each. False if that fails. */
bool replace_file(const char *from, const char *to);

/* Between these two calls, a signal to stop, such as Ctrl-C, removes the file
 * first. One file at a time, and `path` must last until the second call. */
void begin_removing_on_signal(const char *path);
void end_removing_on_signal(void);

/* The user's folder for caches, or NULL. Release it with free. */
char *cache_folder(void);

long process_id(void);
bool stderr_is_terminal(void);

/* Seconds on a clock that never jumps. Only differences mean anything. */
double now_seconds(void);
void sleep_seconds(double seconds);

/* Memory whose address is a multiple of `alignment`, a power of two, or die
 * trying. Release it with free_aligned. */
void *allocate_aligned(size_t alignment, size_t size);
void free_aligned(void *memory);

#endif
