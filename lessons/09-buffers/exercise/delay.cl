/* Keep a queue busy for a moment. */
kernel void delay(global uint *out, uint rounds)
{
    uint x = rounds;
    for (uint i = 0; i < rounds; i++)
        x = x * x + i;
    *out = x;
}
