#include "tutor.h"

static struct object {
    const void *handle;
    const char *kind, *call;
    int references, marked;
    struct object *next;
} * objects;

static int successes_left = -1;
static bool failed;
static int launches;

/* A driver may use an address again. The newest object comes first. */
static struct object *find(const void *handle)
{
    struct object *object = objects;
    while (object && object->handle != handle)
        object = object->next;
    return object;
}

void count_creation(const void *handle, const char *kind, const char *call)
{
    if (!handle)
        return;
    struct object *object = allocate(1, sizeof *object);
    *object = (struct object){handle, kind, call, 1, 0, objects};
    objects = object;
}

void count_retain(const void *handle)
{
    struct object *object = find(handle);
    if (object)
        object->references++;
}

void count_release(const void *handle)
{
    struct object *object = find(handle);
    if (object && object->references-- == 0)
        reject("An object from %s was released too often. Call clRelease%s "
               "once\nfor the create, and once for each retain.",
               object->call, object->kind);
}

void count_launch(void)
{
    launches++;
}

int kernels_launched(void)
{
    return launches;
}

void mark_objects(void)
{
    launches = 0;
    for (struct object *object = objects; object; object = object->next)
        object->marked = object->references;
}

void expect_no_leaks(void)
{
    for (struct object *object = objects; object; object = object->next) {
        EXPECT(object->references <= object->marked,
               "An object from %s was leaked: a clRelease%s is missing.",
               object->call, object->kind);
        EXPECT(object->references >= object->marked,
               "An object from %s was released too often: it belongs to the "
               "caller.",
               object->call);
    }
}

void fail_creation_after(int successes)
{
    successes_left = successes;
    failed = false;
}

bool creation_failed(void)
{
    return failed;
}

bool creation_must_fail(void)
{
    if (successes_left < 0 || successes_left-- > 0)
        return false;
    failed = true;
    return true;
}
