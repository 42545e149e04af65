#include "device_match.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* In order of preference. */
enum kind { GPU, CPU, ACCELERATOR, SIMULATOR };

static bool starts_with(const char *text, const char *start)
{
    for (; *start; text++, start++)
        if (tolower((unsigned char)*text) != tolower((unsigned char)*start))
            return false;
    return true;
}

static bool equals(const char *a, const char *b)
{
    return strlen(a) == strlen(b) && starts_with(a, b);
}

static bool contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (starts_with(text, part))
            return true;
    return false;
}

static enum kind kind_of(const struct found_device *device)
{
    bool gpu = device->type & CL_DEVICE_TYPE_GPU;
    bool cpu = device->type & CL_DEVICE_TYPE_CPU;
    /* Oclgrind claims to be every type at once. */
    if ((gpu && cpu) || contains(device->name, "simulator") ||
        contains(device->name, "emulation"))
        return SIMULATOR;
    /* Mesa's software renderer runs on the CPU, whatever type it gives. */
    if (cpu || contains(device->name, "llvmpipe"))
        return CPU;
    return gpu ? GPU : ACCELERATOR;
}

const char *device_kind(const struct found_device *device)
{
    static const char *const names[] = {"GPU", "CPU", "accelerator",
                                        "simulator"};
    return names[kind_of(device)];
}

/* Read "PLATFORM:DEVICE". An index too large to hold matches no device. */
static bool parse_index(const char *text, unsigned long *platform,
                        unsigned long *device)
{
    char *end;
    if (!isdigit((unsigned char)text[0]))
        return false;
    *platform = strtoul(text, &end, 10);
    if (end[0] != ':' || !isdigit((unsigned char)end[1]))
        return false;
    *device = strtoul(end + 1, &end, 10);
    return *end == '\0';
}

static bool describes(const char *wanted, const struct found_device *device)
{
    if (!wanted || !*wanted)
        return true;
    if (equals(wanted, "gpu"))
        return device->type & CL_DEVICE_TYPE_GPU;
    if (equals(wanted, "cpu"))
        return device->type & CL_DEVICE_TYPE_CPU;

    unsigned long platform, index;
    if (parse_index(wanted, &platform, &index))
        return platform == device->index.platform &&
               index == device->index.device;
    return contains(device->name, wanted) ||
           contains(device->platform_name, wanted);
}

const struct found_device *match_device(const struct found_device *devices,
                                        size_t count, const char *wanted)
{
    const struct found_device *best = NULL;
    for (size_t i = 0; i < count; i++)
        if (describes(wanted, &devices[i]) &&
            (!best || kind_of(&devices[i]) < kind_of(best)))
            best = &devices[i];
    return best;
}
