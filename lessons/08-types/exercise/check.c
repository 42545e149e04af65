/* Checks exercise 08. The first case lets no time pass, so that it tries the
 * struct alone. */
#include "answer.h"
#include "tutor.h"

static void try_particles(size_t count, int seconds, const char *suspect)
{
    begin_case("count = %zu, seconds = %d", count, seconds);
    int *charges = case_memory(count, sizeof *charges);
    double *speeds = case_memory(count, sizeof *speeds);
    float *xyz = random_floats(3 * count, -100, 100);
    float *expected = case_memory(3 * count, sizeof *expected);
    for (size_t i = 0; i < count; i++) {
        charges[i] = random_int(1, 5) * (i % 2 ? -1 : 1);
        speeds[i] = random_int(1, 80) / 8.0;
        for (size_t at = 3 * i; at < 3 * i + 3; at++)
            expected[at] = xyz[at] + (float)(charges[i] * speeds[i] * seconds);
    }

    cl_kernel kernel = given_kernel("drift.cl", "drift", NULL);
    cl_mem moved = output_buffer("moved", FLOATS, 3 * count);
    mark_objects();
    move_particles(exercise.context, exercise.queue, kernel, count, charges,
                   xyz, speeds, seconds, moved);
    EXPECT(kernels_launched() > 0, "move_particles never ran the kernel.");

    const float *got = read_buffer(moved);
    EXPECT(seconds == 0 ||
               !is_close(got[3 * count - 1], xyz[3 * count - 1], 1e-6),
           "The last particle did not move.\n"
           "What number does the kernel see in `seconds`? And in `speeds`?");
    for (size_t at = 0; at < 3 * count; at++)
        EXPECT(is_close(got[at], expected[at], 1e-4),
               "Particle %zu has the wrong %c.\n"
               "  inputs:   %c = %g, charge = %d, speed = %g\n"
               "  expected: %g\n"
               "  got:      %g\n%s",
               at / 3, "xyz"[at % 3], "xyz"[at % 3], xyz[at], charges[at / 3],
               speeds[at / 3], expected[at], got[at], suspect);
    expect_no_leaks();
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    const char *fields = "At which byte does each side put `position`?";
    const char *speeds = "How many bytes does each side give to a speed?";
    try_particles(3, 0, fields);
    try_particles(2, 3, speeds);
    try_particles(1, 7, speeds);
    try_particles(67, -2, speeds);
    return end_exercise();
}
