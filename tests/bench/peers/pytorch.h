/* What the peers from PyTorch share. They run in a process of their own,
 * pytorch.py, which describes the requests. Include this first. */
#ifndef WORKBOOK_PEERS_PYTORCH_H
#define WORKBOOK_PEERS_PYTORCH_H

#define _POSIX_C_SOURCE 200809L

#include "../support/bench.h"

#include <unistd.h>

struct torch_job {
    const void *problem;
    const char *kernel;
    int runs; /* that have not been asked for yet */
};

/* PyTorch is slow to start, so one process serves until this one ends. */
static FILE *requests, *replies;

static inline void start_python(void)
{
    if (requests)
        return;
    int ends[2];
    if (pipe(ends) != 0)
        die("There is no pipe for PyTorch's replies.");
    char *command = format_string(
        "${TORCH_PYTHON:-python3} tests/bench/peers/pytorch.py %d", ends[1]);
    requests = popen(command, "w");
    replies = fdopen(ends[0], "r");
    if (!requests || !replies)
        die("Can't run: %s", command);
    close(ends[1]);
    free(command);
}

static inline void await_reply(void *reply, size_t size)
{
    if (fflush(requests) != 0 || fread(reply, 1, size, replies) != size)
        die("PyTorch gave no reply.");
}

/* Every run makes a new array for its answers. */
static inline void reset(void *data)
{
    (void)data;
}

static inline void enqueue(void *data)
{
    ((struct torch_job *)data)->runs++;
}

static inline void run_and_wait(void *data)
{
    struct torch_job *job = data;
    fprintf(requests, "run %s %d\n", job->kernel, job->runs);
    job->runs = 0;
    char done;
    await_reply(&done, 1);
}

/* Bring back the last run's answers. */
static inline void fetch_answers(void *answers, size_t size)
{
    fputs("fetch\n", requests);
    await_reply(answers, size);
}

/* It runs `kernel` on whatever was loaded last. */
static inline struct contender torch_contender(const void *problem,
                                               const char *kernel,
                                               bool (*is_right)(void *job))
{
    struct torch_job *job = allocate(1, sizeof *job);
    *job = (struct torch_job){problem, kernel, 0};
    return (struct contender){.name = kernel,
                              .job = job,
                              .reset = reset,
                              .enqueue = enqueue,
                              .is_right = is_right,
                              .wait = run_and_wait,
                              .release = free};
}

#endif
