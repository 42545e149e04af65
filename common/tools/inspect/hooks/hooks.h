/* The part of `make inspect` that is loaded into the program. inspect.c has the
 * way of a call through the rest.
 *
 * One lock guards all that is noted here, and a function expects its caller to
 * hold it unless it says otherwise. It is never held during the program's own
 * call, or any call on an event: a driver may be in a callback that wants it.
 */
#ifndef INSPECT_HOOKS_H
#define INSPECT_HOOKS_H

#define _GNU_SOURCE
#include "watch.h"

#include "../log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
#define COPY_TEXT(array, text) snprintf(array, sizeof(array), "%s", text)

/* The call's argument of that name, or 0 if it has none. */
#define ARGUMENT(call, type, name) (*(type const *)argument_or_0(call, name))
static inline const void *argument_or_0(struct call *call, const char *name)
{
    static const _Alignas(uint64_t) char zero[sizeof(uint64_t)];
    const void *argument = watch_argument(call, name);
    return argument ? argument : zero;
}

/* ASK(clGetDeviceInfo, limit, device, CL_...) fills `limit`, if it can. */
#define ASK(function, answer, ...)                                             \
    (watch_driver.function &&                                                  \
     watch_driver.function(__VA_ARGS__, sizeof(answer), &(answer), NULL) ==    \
         CL_SUCCESS)

/* A lane is a chain of commands, each sure to follow the one before. A stamp is
 * a command's step in its lane, and a clock has the last step in each lane that
 * is sure to be over by some moment. */
enum { LANES = 64 };
struct stamp {
    unsigned lane, step;
};
struct clock {
    unsigned steps[LANES];
};

struct kernel_argument {
    char name[64], type[64]; /* "" if the driver won't say */
    cl_kernel_arg_address_qualifier space;
    bool takes_memory, only_read;
    bool is_set, is_null;
    struct notes *memory;
    unsigned serial; /* of `memory`, when it was set */
    uint64_t number; /* the value, if it is an integer */
    uint64_t hash;   /* of the value, whatever its type */
};

/* What is known of an object, beside its record in the ledger. */
struct notes {
    const struct object *object;
    unsigned serial; /* an address is used again, but never a serial */
    struct place *made_at, *released_at;
    bool is_owed;     /* it is among the debts of made_at */
    bool is_borrowed; /* a query gave it back after its release */
    cl_context context;
    bool hides_profiling; /* a queue that never asked for it, or its event */

    struct {
        cl_device_id device;
        bool is_out_of_order;
        int track;
        struct clock before_next, after_all;
    } queue;
    struct {
        struct clock clock;
    } event;
    struct {
        struct notes *whole; /* itself, unless it is a sub-buffer */
        size_t offset, size, element_size;
        cl_mem_flags flags;
        char *host; /* with CL_MEM_USE_HOST_PTR */
        struct history *history;
    } memory;
    struct {
        char name[96];
        cl_uint count;
        struct kernel_argument *arguments;
    } kernel;
};

/* A command that has been enqueued. */
struct command {
    struct place *place;
    const struct notes *queue;
    struct stamp stamp;
    struct clock clock;
};

/* --- inspect.c --- */
void lock(void);
void unlock(void);
extern _Thread_local cl_event callback_event; /* whose callback is running */

/* --- log.c --- */
extern struct log *the_log;
void open_log(void);
void leave_log_to_parent(void);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

/* Where the call was made. Without the lock, it may wait for Python's. */
struct place *find_place(struct call *call, bool may_wait);
struct place *place_of(struct call *call);

/* NULL if the place has a finding with that title, which is counted again. */
FORMAT(5)
struct finding *report(const struct place *place, enum weight weight,
                       int lesson, const char *fix, const char *title, ...);
/* Add a paragraph, unless `finding` is NULL. */
FORMAT(2) void detail(struct finding *finding, const char *format, ...);

/* --- python.c --- */
void find_script_line(char *line, size_t room, bool may_wait);

/* --- objects.c --- */
void note_object(struct call *call, struct object *object, bool is_new);
void disown(cl_event event);
/* NULL unless `handle` is an object of a type such as "cl_mem". */
struct notes *notes_of(const void *handle, const char *type);
bool is_object_type(const char *type);
bool is_readable(const void *memory, size_t size);
bool looks_like_object(const void *handle);
/* Each of these checks reports a mistake that could crash the driver, and
 * returns the status to refuse the call with, or else CL_SUCCESS. */
cl_int check_handle(struct call *call, const void *handle, const char *type,
                    const char *role);
cl_int check_handles(struct call *call);
void note_query(struct call *call);

/* --- kernels.c --- */
void note_kernel(struct call *call, struct notes *notes);
const char *describe_argument(const struct notes *kernel, cl_uint index);
cl_int check_argument(struct call *call);
cl_int check_launch(struct call *call);
void note_argument(struct call *call);

/* --- source.c --- */
char *source_of(cl_program program); /* "" for a binary; free it */
bool only_reads(const char *source, const char *kernel, const char *parameter);

/* --- failures.c --- */
void report_failure(struct call *call);

/* --- order.c --- */
bool is_over_by(struct stamp stamp, const struct clock *clock);
bool is_over(struct stamp stamp); /* as far as the program has been told */
bool is_held_up(const struct clock *clock); /* by a user event not yet set */
struct clock awaited_by(struct call *call);
void begin_wait(const struct clock *clock);
void learn(const struct clock *clock);
struct command order_command(struct call *call, const struct notes *queue);
void note_user_event(struct notes *event);
void note_user_event_set(const struct notes *event);

/* --- races.c --- */
size_t bytes_moved(struct call *call);
void note_uses(struct call *call, const struct command *command);
void judge_held_races(void);
void forget_history(struct history *history);

/* --- loans.c --- */
void note_loan(struct call *call, const struct command *command);
void end_loans_by(const struct clock *clock);
void end_loans_under_read(struct call *call);

/* --- timing.c, none of whose functions wants the lock --- */
void create_queue(struct call *call);
void hide_profiling(struct call *call);
void time_call(struct call *call, int64_t start);
void time_command(const struct command *command, cl_event event, int64_t start);
void collect_times(void);

#endif
