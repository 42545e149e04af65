/* Exercise 01: greet anyone. */
#define ROOM 32

kernel void greet(global const char *name, global char *out)
{
    constant char opening[] = "Hello, ";
    size_t length = 0;
    for (size_t i = 0; opening[i] != '\0'; i++)
        out[length++] = opening[i];

    /* Nothing stops a kernel at the end of a buffer, so we stop ourselves, two
     * bytes early: one for the "!" and one for the zero. */
    for (size_t i = 0; name[i] != '\0' && length < ROOM - 2; i++)
        out[length++] = name[i];
    out[length++] = '!';
    out[length] = '\0';
}
