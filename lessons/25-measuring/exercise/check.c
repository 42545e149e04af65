/* Checks exercise 25 on a pretend device, so that no real speed is judged. */
#include "answer.h"
#include "tutor.h"

static struct pretend {
    double clock, queued, typical;
    int runs;
    bool first_run_timed;
} device;

/* After the slow first run, any five in a row have a median of 1. */
static void enqueue(void)
{
    static const double costs[] = {0.9, 1.2, 0.8, 9.0, 1.0};
    device.queued +=
        device.typical * (device.runs == 0 ? 500 : costs[device.runs % 5]);
    device.runs++;
}

static void finish(void)
{
    device.clock += device.queued;
    device.queued = 0;
}

/* An answer may time its warm-up too, as long as it throws that time away. */
static double now(void)
{
    if (device.runs == 0)
        device.first_run_timed = true;
    EXPECT(device.runs == 0 || device.queued == 0,
           "The clock was read while the device was still busy.");
    return device.clock;
}

static void try_device(double typical, double queued)
{
    begin_case("a typical run takes %g s, and %g s of earlier work is queued",
               typical, queued);
    device =
        (struct pretend){.clock = 1000, .queued = queued, .typical = typical};
    double got = measure(enqueue, finish, now);
    EXPECT(!device.first_run_timed || device.runs > 5,
           "The kernel's very first run was timed. It needs a warm-up.");
    EXPECT(is_close(got / typical, 1, 1e-6),
           "measure returned %g s. The five runs after the warm-up took\n"
           "1.2, 0.8, 9, 1 and 0.9 times %g s. Which of those is typical?",
           got, typical);
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    try_device(0.002, 0.25);
    try_device(random_float(0.01f, 1), 0);
    try_device(random_float(1, 9), 40);
    return end_exercise();
}
