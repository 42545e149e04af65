/* The benchmark's harness. tests/bench/NAME.c is a program that sets our kernel
 * and its peers to one job. The harness checks them all, then times them in
 * turn, round after round, so that a busy moment slows each of them alike. */
#ifndef WORKBOOK_BENCH_H
#define WORKBOOK_BENCH_H

#include "workbook.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "launch_check.h"
#include "timing.h"

struct bench {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    bool small;   /* tiny sizes, to try the harness */
    bool gpu;     /* a GPU's sizes; otherwise a CPU's, and peers on the CPU */
    bool nvidia;  /* CUDA peers run on the same kind of device */
    FILE *report; /* or NULL */
};

/* One way to do the job. Each function is given `job`. */
struct contender {
    const char *name;
    void *job;
    void (*reset)(void *job);    /* poison the output, and restore the input */
    void (*enqueue)(void *job);  /* start one run, with all its passes */
    bool (*is_right)(void *job); /* NULL only for a yardstick with no result */
    void (*wait)(void *job);     /* NULL: wait for the bench's queue */
    void (*release)(void *job);  /* or NULL; called when the race is over */
    double work;                 /* if it is not the race's */
};

enum { MAX_PEERS = 4 };

struct race {
    const char *kernel, *unit;
    char size[48]; /* one word: 2^28, 4001x3999x4003 */
    double work;   /* one run's, such that work / seconds is in `unit` */
    bool in_place; /* a run uses up its input: reset before every run */
    struct contender ours, peers[MAX_PEERS];
    int peer_count;
};

/* Read the command line, [--small] [REPORT], and open the chosen device. */
struct bench open_bench(int argc, char **argv);
void close_bench(struct bench *bench);

/* A buffer that starts as a copy of `host`, or unwritten if that is NULL. */
cl_mem bench_buffer(const struct bench *bench, const void *host, size_t size);

/* Fill a buffer, whose size is a multiple of 4, with POISON. */
void poison_buffer(cl_command_queue queue, cl_mem buffer);

void add_peer(struct race *race, struct contender peer);

/* Check, time and report. A wrong result exits with 1 and reports nothing. */
void run_race(const struct bench *bench, struct race *race);

#ifdef __cplusplus
}
#endif

#endif
