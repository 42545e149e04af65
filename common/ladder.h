/* A ladder is one job done several ways, each way (a rung) one change from the
 * last. Every rung is checked, then timed, and printed with its predicted and
 * measured gain beside the device's limit. */
#ifndef WORKBOOK_LADDER_H
#define WORKBOOK_LADDER_H

#include "timing.h"

enum limit { LIMIT_BANDWIDTH, LIMIT_ARITHMETIC };

struct ladder {
    /* The lesson sets these. Each function is given `job`. */
    cl_command_queue queue;
    enum limit limit;
    double work; /* the bytes that one run must move, or its operations */
    void *job;
    void (*reset)(void *job);    /* poison the output before the checked run */
    bool (*is_right)(void *job); /* read the output and compare it */

    /* And may set these. */
    bool in_place;    /* a run uses up its input: reset before every run */
    const char *unit; /* a rate other than GB/s or GFLOP/s, say "Mkeys/s" */
    double amount;    /* with `unit`, how much a run does: keys / 1e6 */

    /* The ladder keeps these. */
    enum device_class kind;
    double limit_seconds, last_seconds;
    int rungs, wrong;
};

/* How many times faster than the rung before we expect a rung to be. */
struct gain {
    double gpu, cpu;
};

/* Check, time and print one rung. `enqueue` starts one run and does not wait.
 * `name` has at most 22 characters. The first rung's `predicted` is unused. A
 * wrong rung is reported and not timed. */
void climb(struct ladder *ladder, const char *name, struct gain predicted,
           void (*enqueue)(void *job));

/* Print the limit under the rungs. Return whether all of them were right. */
bool finish_ladder(const struct ladder *ladder);

#endif
