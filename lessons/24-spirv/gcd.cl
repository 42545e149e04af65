/* The greatest common divisor of each pair, by Euclid's method. */
kernel void gcd(global const uint2 *pairs, global uint *divisors, uint n)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    uint a = pairs[i].x, b = pairs[i].y;
    while (b != 0) {
        uint rest = a % b;
        a = b;
        b = rest;
    }
    divisors[i] = a;
}
