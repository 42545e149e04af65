/* All three arguments are buffers. Here each holds a single int. */
kernel void add(global const int *a, global const int *b, global int *sum)
{
    *sum = *a + *b;
}

/* The inputs arrive by value. The result still needs a buffer: a kernel has no
 * other way to hand anything back. */
kernel void add_values(int a, int b, global int *sum)
{
    *sum = a + b;
}
