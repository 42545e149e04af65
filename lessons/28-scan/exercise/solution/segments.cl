/* Exercise 28: running totals that start again. */
#define LARGEST_GROUP 256

kernel void running_totals(global const uint *prices, global const uint *starts,
                           uint count, global uint *totals)
{
    local uint sums[LARGEST_GROUP], completes[LARGEST_GROUP];
    uint me = get_local_id(0);
    uint sum = me < count ? prices[me] : 0;

    /* A sum is complete once it holds its customer's first item. One that takes
     * in a complete sum is complete too, so the flag travels with the sum. */
    uint complete = me < count ? starts[me] : 1;
    for (uint reach = 1; reach < get_local_size(0); reach *= 2) {
        sums[me] = sum;
        completes[me] = complete;
        barrier(CLK_LOCAL_MEM_FENCE); /* all have written */
        if (me >= reach && !complete) {
            sum += sums[me - reach];
            complete = completes[me - reach];
        }
        barrier(CLK_LOCAL_MEM_FENCE); /* all have read */
    }
    if (me < count)
        totals[me] = sum;
}
