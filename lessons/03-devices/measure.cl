/* Find out two things about the device by experiment. */
kernel void measure(global uint *out)
{
    /* How many bits has an address in the device's memory? */
    out[0] = 8 * sizeof out;

    /* Does the low byte of a number come first? */
    uint one = 1;
    out[1] = *(uchar *)&one;
}
