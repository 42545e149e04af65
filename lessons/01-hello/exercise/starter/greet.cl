/* Exercise 01: greet anyone.
 *
 * `name` holds a name and then a zero. Write "Hello, NAME!" and a final zero
 * into `out`, so that "Ada" gives "Hello, Ada!". One work-item runs this.
 *
 * `out` has room for ROOM bytes and no more. If the greeting would not fit,
 * use as much of the name as you can: the "!" and the zero must still be there.
 * A kernel has no strlen, strcpy or sprintf. */
#define ROOM 32

kernel void greet(global const char *name, global char *out)
{
    constant char opening[] = "Hello, ";
    size_t length = 0;
    for (size_t i = 0; opening[i] != '\0'; i++)
        out[length++] = opening[i];

    /* TODO: the name, and what comes after it. */
}
