/* Exercise 25: repair a stopwatch.
 *
 * The three functions belong to a pretend device, whose clock gives the same
 * answers on every machine. `enqueue` starts one run of a kernel, `finish`
 * waits as clFinish does, and `now` reads the host's clock in seconds.
 *
 * Make `measure` return the typical time of one run, from five samples of one
 * run each. The kernel has never run before, the device may still be busy with
 * earlier work, and now and then another program slows a run down. You may use
 * `quantile`, as the chapter does. */
#include "timing.h"
#include "workbook.h"

double measure(void (*enqueue)(void), void (*finish)(void), double (*now)(void))
{
    double start = now();
    for (int run = 0; run < 5; run++)
        enqueue();
    double seconds = now() - start;
    finish();
    return seconds / 5;
}
