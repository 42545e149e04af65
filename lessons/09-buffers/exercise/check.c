/* Checks exercise 09. Each function is tried alone, so that a mistake in one
 * can't cancel the same mistake in the other. */
#include "answer.h"
#include "tutor.h"

/* Put a slow command in the queue, so that a transfer which is not waited for
 * is still pending when the answer returns. */
static void delay_queue(void)
{
    static cl_kernel delay;
    if (!delay)
        delay = given_kernel("delay.cl", "delay", NULL);
    cl_mem out = output_buffer("delay", UINTS, 1);
    cl_uint rounds = exercise.simulated ? 1 : 20000000;
    SET_ARGUMENTS(delay, ARG(out), ARG(rounds));
    size_t one = 1;
    CL_CHECK(clEnqueueNDRangeKernel(exercise.queue, delay, 1, NULL, &one, &one,
                                    0, NULL, NULL));
}

static void try_put(size_t places, size_t start, size_t count, bool busy)
{
    begin_case("ring_put: places = %zu, start = %zu, count = %zu%s", places,
               start, count, busy ? ", behind a slow kernel" : "");
    cl_int *expected = random_ints(places, 100, 999);
    cl_mem ring = inout_buffer("ring", INTS, expected, places);
    cl_int *readings = random_ints(count, -999999, -100000);
    for (size_t i = 0; i < count; i++)
        expected[(start + i) % places] = readings[i];

    if (busy)
        delay_queue();
    mark_objects();
    ring_put(exercise.queue, ring, places, start, readings, count);
    if (busy)
        memset(readings, 0, count * sizeof *readings);
    const cl_int *got = read_buffer(ring);
    for (size_t i = 0; busy && i < places; i++)
        EXPECT(got[i] != 0,
               "ring_put returned while `readings` was still on loan.\n"
               "The caller then cleared it, and ring[%zu] got a 0.",
               i);
    expect_array("ring", INTS, got, expected, places, 0);
    expect_no_leaks();
}

static void try_get(size_t places, size_t start, size_t count, bool busy)
{
    begin_case("ring_get: places = %zu, start = %zu, count = %zu%s", places,
               start, count, busy ? ", behind a slow kernel" : "");
    cl_int *held = random_ints(places, -999999, 999999);
    cl_mem ring = input_buffer("ring", INTS, held, places);
    cl_int *expected = case_memory(count, sizeof *expected);
    for (size_t i = 0; i < count; i++)
        expected[i] = held[(start + i) % places];
    size_t room = count + 2 * places; /* with a guard zone after it */
    cl_int *readings = case_memory(room, sizeof *readings);
    poison(readings, room * sizeof *readings);
    cl_int *at_return = case_memory(count, sizeof *at_return);

    if (busy)
        delay_queue();
    mark_objects();
    ring_get(exercise.queue, ring, places, start, readings, count);
    memcpy(at_return, readings, count * sizeof *readings);
    CL_CHECK(clFinish(exercise.queue));
    for (size_t i = count; i < room; i++)
        EXPECT((cl_uint)readings[i] == POISON,
               "readings[%zu] was written past the end.", i);
    expect_array("readings", INTS, readings, expected, count, 0);
    EXPECT(memcmp(at_return, expected, count * sizeof *expected) == 0,
           "ring_get returned before the readings had arrived.");
    expect_no_leaks();
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    static const struct {
        size_t places, start, count;
    } cases[] = {{8, 0, 3}, {8, 2, 3}, {8, 5, 3},       {8, 6, 4},
                 {7, 6, 7}, {1, 0, 1}, {1009, 900, 257}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        try_put(cases[i].places, cases[i].start, cases[i].count, false);
    try_put(8, 2, 3, true);
    try_put(8, 6, 4, true);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        try_get(cases[i].places, cases[i].start, cases[i].count, false);
    try_get(8, 2, 3, true);
    try_get(8, 6, 4, true);
    return end_exercise();
}
