/* The arithmetic and the order of events behind every figure of speed. */
#include "unit.h"

#include "timing.h"

#include <string.h>

static void quantiles_interpolate(void **state)
{
    (void)state;
    double values[] = {9, 1, 1000, 3};
    assert_true(quantile(values, 4, 0.5) == 6);
    assert_true(quantile(values, 4, 0) == 1);
    assert_true(quantile(values, 4, 1) == 1000);
    assert_true(quantile(values, 3, 0.5) == 3);
}

static void note(char *events, char event)
{
    events[strlen(events)] = event;
}

static void enqueue(void *job)
{
    note(job, 'e');
}

static void restore(void *job)
{
    note(job, 'r');
}

static void wait_for(void *job)
{
    note(job, 'w');
}

static void a_batch_lies_between_two_waits(void **state)
{
    (void)state;
    char events[16] = "";
    struct task task = {.enqueue = enqueue, .wait = wait_for, .job = events};
    time_batch(&task, 3);
    assert_string_equal(events, "weeew");
}

static void a_used_up_input_is_restored_before_every_run(void **state)
{
    (void)state;
    char events[64] = "";
    struct task task = {enqueue, restore, wait_for, NULL, events};
    time_task(&task);
    assert_memory_equal(events, "rwewrwewrwew", 12);
    assert_null(strstr(events, "ee"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate),
        cmocka_unit_test(a_batch_lies_between_two_waits),
        cmocka_unit_test(a_used_up_input_is_restored_before_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
