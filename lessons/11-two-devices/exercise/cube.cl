/* Each worker has its own WORKER, so the checker can tell who did what. */
kernel void cube(global int *numbers)
{
    size_t i = get_global_id(0);
    numbers[i] = numbers[i] * numbers[i] * numbers[i] * 10 + WORKER;
}
