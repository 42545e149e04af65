kernel void reverse(global const int *in, int count, global int *out)
{
    for (int i = 0; i < count; i++)
        out[i] = in[count - 1 - i];
}

/* Its last parameter is one more than run_named sets. */
kernel void needy(global const int *in, int count, global int *out, int more)
{
    out[0] = in[count - 1] + more;
}
