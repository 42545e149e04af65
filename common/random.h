/* Varied test inputs that are the same on every run and every system, which
 * rand() does not promise. */
#ifndef WORKBOOK_RANDOM_H
#define WORKBOOK_RANDOM_H

#include <stdint.h>

/* Start another sequence. Without this call the seed is 0. */
void seed_random(uint64_t seed);

uint32_t random_bits(void);
int32_t random_int(int32_t low, int32_t high); /* both ends included */
float random_float(float low, float high);

#endif
