/* A small job, to prove that a context works. */
kernel void square(global int *number)
{
    *number = *number * *number;
}
