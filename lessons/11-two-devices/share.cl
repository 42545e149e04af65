kernel void hello(global char *out, uint worker)
{
    constant char greeting[] = "Hello from worker #";
    for (size_t i = 0; i < sizeof greeting; i++)
        out[i] = greeting[i];
    out[sizeof greeting - 2] = '0' + worker; /* in place of the # */
}

/* Work-item i counts the steps from the number `first + i` down to 1, where a
 * step halves an even number and takes an odd n to 3n + 1. */
kernel void collatz(global uint *steps, uint first)
{
    size_t i = get_global_id(0);
    uint count = 0;
    for (ulong n = first + i; n != 1; count++)
        n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    steps[i] = count;
}
