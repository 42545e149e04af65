/* Two parts that a larger project would keep in two files. -D FUNCTION_PART and
 * -D KERNEL_PART choose between them. Both see this declaration, as they would
 * see a header. */
uint scramble(uint x);

#ifdef FUNCTION_PART
uint scramble(uint x)
{
    for (int turn = 0; turn < ROUNDS; turn++)
        x = (x ^ (x >> 15)) * 2654435761u;
    return x;
}
#endif

#ifdef KERNEL_PART
kernel void scramble_all(global const uint *in, global uint *out)
{
    size_t i = get_global_id(0);
    out[i] = scramble(in[i]);
}
#endif
