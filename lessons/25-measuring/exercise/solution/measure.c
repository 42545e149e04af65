/* Exercise 25: repair a stopwatch. */
#include "timing.h"
#include "workbook.h"

double measure(void (*enqueue)(void), void (*finish)(void), double (*now)(void))
{
    /* One wait covers both the warm-up and whatever was queued before it. */
    enqueue();
    finish();

    double samples[5];
    for (int run = 0; run < 5; run++) {
        double start = now();
        enqueue();
        finish();
        samples[run] = now() - start;
    }
    return quantile(samples, 5, 0.5);
}
