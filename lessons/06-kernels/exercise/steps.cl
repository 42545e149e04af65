/* Each kernel changes the element that its id names. */
kernel void twice(global int *data)
{
    data[get_global_id(0)] *= 2;
}

kernel void negate(global int *data)
{
    data[get_global_id(0)] *= -1;
}

int squared(int x)
{
    return x * x;
}

kernel void square(global int *data)
{
    size_t i = get_global_id(0);
    data[i] = squared(data[i]);
}
