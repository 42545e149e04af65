kernel void square(global const int *numbers, global int *squares)
{
    size_t i = get_global_id(0);
    squares[i] = numbers[i] * numbers[i];
}
