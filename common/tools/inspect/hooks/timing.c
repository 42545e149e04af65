/* Where the time goes. Commands are timed by the device's own clock, so every
 * queue is made to profile, and one that did not ask still seems not to. */
#include "hooks.h"

#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_PENDING = 100000, MOST_PROPERTIES = 32 };
enum { BUILDS_REMEMBERED = 256, LAUNCHES_REMEMBERED = 65536 };

/* Commands whose times will be read once the program knows them to be over. */
static struct pending {
    cl_event event;
    struct stamp stamp;
    struct place *place;
    int track;
    int64_t enqueued;
    struct pending *next;
} * pending;
static int pending_count;
static uint64_t host_inputs; /* transfers to the device, and maps, so far */

static void create_from_list(struct call *call, cl_bitfield *asked)
{
    const cl_queue_properties **argument = watch_argument(call, "properties");
    const cl_queue_properties *given = *argument;
    cl_queue_properties list[MOST_PROPERTIES + 3] = {CL_QUEUE_PROPERTIES};
    int length = 2;
    for (int i = 0; given && given[i] && length < MOST_PROPERTIES; i += 2) {
        if (given[i] == CL_QUEUE_PROPERTIES) {
            *asked = given[i + 1];
        } else {
            list[length++] = given[i];
            list[length++] = given[i + 1];
        }
    }
    list[1] = *asked | CL_QUEUE_PROFILING_ENABLE;
    if (!(*asked & CL_QUEUE_ON_DEVICE))
        *argument = list;
    watch_pass_on(call);
    *argument = given;
}

void create_queue(struct call *call)
{
    static int tracks;
    cl_command_queue_properties asked = 0;
    if (watch_is(call, "clCreateCommandQueueWithProperties")) {
        create_from_list(call, &asked);
    } else {
        asked = call->clCreateCommandQueue.properties;
        call->clCreateCommandQueue.properties |= CL_QUEUE_PROFILING_ENABLE;
        watch_pass_on(call);
        call->clCreateCommandQueue.properties = asked;
    }
    lock();
    struct notes *notes = notes_of(call->result, "cl_command_queue");
    if (notes) {
        notes->hides_profiling = !(asked & CL_QUEUE_PROFILING_ENABLE);
        notes->queue.device = ARGUMENT(call, cl_device_id, "device");
        notes->queue.is_out_of_order =
            asked & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
        notes->queue.track = --tracks;
    }
    unlock();
}

/* Pass on a query of a queue or an event. */
void hide_profiling(struct call *call)
{
    const struct object *object = ledger_find(watch_subject(call));
    const struct notes *notes = object ? object->notes : NULL;
    bool hides = notes && notes->hides_profiling;
    if (hides && watch_is(call, "clGetEventProfilingInfo")) {
        call->status = CL_PROFILING_INFO_NOT_AVAILABLE;
        return;
    }
    watch_pass_on(call);
    cl_bitfield *answer = ARGUMENT(call, void *, "param_value");
    if (hides && call->status == CL_SUCCESS && answer &&
        ARGUMENT(call, cl_uint, "param_name") == CL_QUEUE_PROPERTIES)
        *answer &= ~(cl_bitfield)CL_QUEUE_PROFILING_ENABLE;
}

static void add_span(const struct place *place, int track, int64_t start,
                     int64_t duration)
{
    if (the_log->span_count == MOST_SPANS || !*place->mark)
        return;
    the_log->spans[the_log->span_count] =
        (struct span){(int)(place - the_log->places), track, start, duration};
    the_log->span_count++;
}

static enum work work_of(struct call *call)
{
    static const struct {
        const char *start;
        enum work work;
    } table[] = {{"clBuild", BUILD},
                 {"clCompile", BUILD},
                 {"clLink", BUILD},
                 {"clEnqueueNDRange", KERNEL},
                 {"clEnqueueTask", KERNEL},
                 {"clEnqueueWrite", TO_DEVICE},
                 {"clEnqueueRead", FROM_DEVICE},
                 {"clEnqueueCopy", ON_DEVICE},
                 {"clEnqueueFill", ON_DEVICE},
                 {"clEnqueueSVMMem", ON_DEVICE},
                 {"clEnqueueMap", MAP},
                 {"clEnqueueUnmap", MAP},
                 {"clEnqueueSVMMap", MAP},
                 {"clEnqueueSVMUnmap", MAP},
                 {"clFinish", WAIT},
                 {"clWaitFor", WAIT}};
    for (size_t i = 0; i < sizeof table / sizeof table[0]; i++)
        if (watch_is(call, table[i].start))
            return table[i].work;
    bool copies = watch_is(call, "clCreate") &&
                  watch_argument(call, "host_ptr") &&
                  ARGUMENT(call, cl_mem_flags, "flags") & CL_MEM_COPY_HOST_PTR;
    return copies ? TO_DEVICE : OTHER;
}

/* Note a hash, and say whether it was there already. */
static bool remember(uint64_t hash, uint64_t *table, size_t length)
{
    bool is_known = table[hash % length] == hash;
    table[hash % length] = hash;
    return is_known;
}

/* Whether this source has been built with these options for this device. */
static bool is_rebuild(struct call *call)
{
    static uint64_t built[BUILDS_REMEMBERED];
    cl_program program = ARGUMENT(call, cl_program, "program");
    const struct notes *notes = notes_of(program, "cl_program");
    char *source = notes ? source_of(program) : NULL;
    const char *options = ARGUMENT(call, const char *, "options");
    const cl_device_id *devices =
        ARGUMENT(call, const cl_device_id *, "device_list");
    uint64_t hash = source ? hash_bytes(0, source, strlen(source)) : 0;
    free(source);
    if (hash == 0)
        return false;
    if (options)
        hash = hash_bytes(hash, options, strlen(options));
    if (devices)
        hash = hash_bytes(hash, devices, sizeof *devices);
    return remember(hash, built, BUILDS_REMEMBERED);
}

/* Whether this place has launched with these arguments and this offset since
 * the host last sent data. Benchmarks do that; loops over items don't. */
static bool is_relaunch(struct call *call, const struct place *place)
{
    static uint64_t launched[LAUNCHES_REMEMBERED];
    const struct notes *kernel =
        notes_of(ARGUMENT(call, cl_kernel, "kernel"), "cl_kernel");
    const size_t *offset = ARGUMENT(call, const size_t *, "global_work_offset");
    cl_uint dimensions = offset ? ARGUMENT(call, cl_uint, "work_dim") : 0;
    uint64_t hash = hash_bytes(0, place->mark, sizeof place->mark);
    hash = hash_bytes(hash, &host_inputs, sizeof host_inputs);
    hash = hash_bytes(hash, offset, dimensions * sizeof *offset);
    for (cl_uint i = 0; kernel && i < kernel->kernel.count; i++)
        hash = hash_bytes(hash, &kernel->kernel.arguments[i].hash, sizeof hash);
    return remember(hash, launched, LAUNCHES_REMEMBERED);
}

void time_call(struct call *call, int64_t start)
{
    static _Thread_local int thread;
    enum work work = work_of(call);
    if (work == OTHER)
        return;
    if (!thread)
        thread = (int)syscall(SYS_gettid);
    int64_t duration = now() - start;
    lock();
    struct place *place = place_of(call);
    place->work = work;
    place->calls++;
    const struct notes *made = notes_of(call->result, "cl_mem");
    place->bytes += (int64_t)(made ? made->memory.size : bytes_moved(call));
    if (work == KERNEL) {
        const size_t *sizes =
            ARGUMENT(call, const size_t *, "global_work_size");
        size_t items = 1;
        for (cl_uint i = 0; sizes && i < ARGUMENT(call, cl_uint, "work_dim");
             i++)
            items *= sizes[i];
        place->items += (int64_t)items;
        place->repeats += is_relaunch(call, place);
        the_log->last_launch = (int)(place - the_log->places);
    }
    if (work == BUILD)
        place->repeats += is_rebuild(call);
    host_inputs += work == TO_DEVICE || work == MAP;
    if (!watch_is(call, "clEnqueue")) {
        place->timed++;
        place->time += duration;
    }
    add_span(place, thread, start, duration);
    unlock();
}

void time_command(const struct command *command, cl_event event, int64_t start)
{
    struct pending *new = malloc(sizeof *new);
    if (!new)
        abort();
    watch_driver.clRetainEvent(event);
    lock();
    bool has_room = pending_count < MOST_PENDING;
    if (has_room) {
        *new = (struct pending){event,          command->stamp,
                                command->place, command->queue->queue.track,
                                start,          pending};
        pending = new;
        pending_count++;
    }
    unlock();
    if (!has_room) {
        watch_driver.clReleaseEvent(event);
        free(new);
    }
}

static void read_times(const struct pending *done)
{
    cl_ulong queued, start, end;
    cl_event event = done->event;
    if (!ASK(clGetEventProfilingInfo, queued, event,
             CL_PROFILING_COMMAND_QUEUED) ||
        !ASK(clGetEventProfilingInfo, start, event,
             CL_PROFILING_COMMAND_START) ||
        !ASK(clGetEventProfilingInfo, end, event, CL_PROFILING_COMMAND_END) ||
        end < start)
        return;
    /* The device's clock is not ours, but both saw the command enqueued. */
    int64_t delay = start > queued ? (int64_t)(start - queued) : 0;
    lock();
    done->place->timed++;
    done->place->time += (int64_t)(end - start);
    add_span(done->place, done->track, done->enqueued + delay,
             (int64_t)(end - start));
    unlock();
}

void collect_times(void)
{
    if (callback_event) /* the driver may have that event locked */
        return;
    struct pending *done = NULL;
    lock();
    for (struct pending **link = &pending; *link;) {
        struct pending *one = *link;
        if (is_over(one->stamp)) {
            *link = one->next;
            one->next = done;
            done = one;
            pending_count--;
        } else {
            link = &one->next;
        }
    }
    unlock();
    while (done) {
        struct pending *next = done->next;
        read_times(done);
        watch_driver.clReleaseEvent(done->event);
        free(done);
        done = next;
    }
}
