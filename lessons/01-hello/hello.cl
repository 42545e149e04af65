/* This function runs on the device. `out` points into the device's memory. */
kernel void hello(global char *out)
{
    constant char greeting[] = "Hello, World!";
    for (size_t i = 0; i < sizeof greeting; i++)
        out[i] = greeting[i];
}
