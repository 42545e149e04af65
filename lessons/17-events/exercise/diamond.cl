/* y = 3 * (x - 7) + (x - 7) * (x - 7), in four steps. */
kernel void top(global const int *x, global int *d)
{
    d[get_global_id(0)] = x[get_global_id(0)] - 7;
}

kernel void left(global const int *d, global int *p)
{
    p[get_global_id(0)] = 3 * d[get_global_id(0)];
}

kernel void right(global const int *d, global int *q)
{
    size_t i = get_global_id(0);
    q[i] = d[i] * d[i];
}

kernel void bottom(global const int *p, global const int *q, global int *y)
{
    size_t i = get_global_id(0);
    y[i] = p[i] + q[i];
}
