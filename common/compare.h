/* Compare what the device computed with what the host expects. */
#ifndef WORKBOOK_COMPARE_H
#define WORKBOOK_COMPARE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Outputs start out filled with this word, so that one which the kernel never
 * wrote can't be right by luck. It is a NaN as a float and, twice over, as a
 * double. */
#define POISON 0xFFFADEADu
void poison(void *memory, size_t size);

/* Whether `got` is within `tolerance` of `expected`: relatively where that is
 * larger than 1, absolutely where it is smaller. A NaN is close to nothing. */
bool is_close(double got, double expected, double tolerance);

/* Whether all `count` elements agree. If not, each of these prints the first
 * one that is wrong and how many are, calling the array `name`. */
bool same_bytes(const char *name, const void *got, const void *expected,
                size_t count);
bool same_ints(const char *name, const int32_t *got, const int32_t *expected,
               size_t count);
bool same_uints(const char *name, const uint32_t *got, const uint32_t *expected,
                size_t count);
bool close_floats(const char *name, const float *got, const float *expected,
                  size_t count, double tolerance);

/* Print a lesson's last line and return its exit status. */
int verdict(bool right);

#endif
