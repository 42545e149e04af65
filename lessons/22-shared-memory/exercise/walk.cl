struct link {
    global struct link *next;
    uint value;
};

/* Write down the values of a list, in order. */
kernel void walk(global struct link *first, global uint *values)
{
    for (global struct link *at = first; at; at = at->next)
        *values++ = at->value;
}
