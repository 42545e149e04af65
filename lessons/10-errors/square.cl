kernel void square(global int *numbers, int count)
{
    for (int i = 0; i < count; i++)
        numbers[i] *= numbers[i];
}
