/* The beginning and the end of a checker. */
#ifndef TUTOR_EXERCISE_H
#define TUTOR_EXERCISE_H

#include "opencl_api.h"

#include <stdbool.h>

/* Filled in by begin_exercise. */
extern struct exercise {
    const char *answer; /* the path of the reader's file */
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    bool simulated; /* the device is Oclgrind, so keep the sizes small */
} exercise;

void begin_exercise(int argc, char **argv);

/* Release what the kit made, and return main's exit status. A wrong answer
 * never gets this far. */
int end_exercise(void);

/* For an exercise in which calls are meant to fail: Oclgrind's reports of
 * failed calls no longer count against the answer. */
void allow_api_errors(void);

#endif
