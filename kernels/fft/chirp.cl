/* Bluestein's method, for a length n that has a prime factor above 7.
 *
 * As 2jk = j^2 + k^2 - (k - j)^2, a transform is a convolution between two
 * multiplications by the chirp, which at k is k^2 / 2n turns. The convolution
 * is done by transforms of 2^bits points: at least 2n - 1, so that its ends
 * don't meet. `work` has rows of that length. Row 0 is the filter, the chirp's
 * conjugate, and each other row is one sequence, from sequence `first` on.
 *
 * The kernels suit either shape. A work-item takes one point of `work`. */

/* Fill row 0, and a table of the n values of the chirp for the other kernels.
 */
kernel void make_chirp(global float2 *work, uint bits, ulong n,
                       global float2 *chirp)
{
    ulong i = get_global_id(0);
    if (i >> bits)
        return;
    ulong k = min(i, (1ul << bits) - i); /* the negative half comes last */
    long square = k * k % (2 * n);       /* exact, and then from -n to n */
    point z = root((square > n ? square - 2 * (long)n : square) / (2.0f * n));
    work[i] = k < n ? (float2)(z.re, -z.im) : 0;
    if (i < n)
        chirp[i] = (float2)(z.re, z.im);
}

float2 product(float2 a, float2 b)
{
    point z = times((point){a.x, a.y}, (point){b.x, b.y});
    return (float2)(z.re, z.im);
}

/* Point k of a sequence whose n points are `spacing` apart. */
ulong index_of(ulong sequence, ulong k, ulong n, ulong spacing)
{
    ulong column = spacing > 1 ? sequence % spacing : 0;
    return (sequence - column) * n + column + k * spacing;
}

/* An inverse is the same between two conjugations, so `sign` is then -1. */
kernel void chirp_in(global float2 *work, ulong count, uint bits, ulong n,
                     ulong spacing, ulong first, float sign,
                     global const float2 *chirp, global const float2 *in,
                     ulong in_offset)
{
    ulong i = get_global_id(0), row = i >> bits, k = i - (row << bits);
    if (i >= count || row == 0)
        return;
    float2 result = 0;
    if (k < n) {
        float2 z = in[in_offset + index_of(first + row - 1, k, n, spacing)];
        result = product((float2)(z.x, z.y * sign), chirp[k]);
    }
    work[i] = result;
}

/* Between the transforms: a convolution is a product of spectra. */
kernel void apply_filter(global float2 *work, ulong count, uint bits)
{
    ulong i = get_global_id(0), k = i & ((1ul << bits) - 1);
    if (i < count && i != k)
        work[i] = product(work[i], work[k]);
}

kernel void chirp_out(global const float2 *work, ulong count, uint bits,
                      ulong n, ulong spacing, ulong first, float sign,
                      global const float2 *chirp, global float2 *out,
                      ulong out_offset)
{
    ulong i = get_global_id(0), row = i >> bits, k = i - (row << bits);
    if (i >= count || row == 0 || k >= n)
        return;
    float2 z = product(work[i], chirp[k]);
    float scale = sign < 0 ? 1.0f / n : 1;
    out[out_offset + index_of(first + row - 1, k, n, spacing)] =
        (float2)(z.x, z.y * sign) * scale;
}
