/* Exercise 13: any length, with any number of work-items. */
kernel void differences(global const int *in, global int *totals, uint n)
{
    /* The loop's test is the guard too: a spare work-item never enters. */
    for (size_t i = get_global_id(0); i + 1 < n; i += get_global_size(0))
        totals[i] += in[i + 1] - in[i];
}
