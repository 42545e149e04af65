/* Complex numbers, and transforms of up to 32 of them in registers.
 *
 * Every length and index here is a constant once the calls are inlined and the
 * loops unrolled. So the copies cost nothing, and nor does fixed_root. */

/* Not for a function that returns a struct: Oclgrind can't run the result. */
#define INLINE static inline __attribute__((always_inline))

/* Given a plain `unroll`, Clang may unroll a loop in part before it knows the
 * count, and never finish the job. The arrays would then stay in memory. */
#if defined __clang__ && !defined NVIDIA
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("unroll")
#endif

/* VECTOR is float, or a vector that has the same point of several transforms.
 */
typedef struct {
    VECTOR re, im;
} point;

point times(point a, point b)
{
    return (point){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* So many quarter turns clockwise round the unit circle, from -1/2 to 1/2. The
 * polynomials are within 5e-9, and are much faster than cospi and sinpi. */
INLINE void near_root(point *z, VECTOR x)
{
    VECTOR u = x * x;
    VECTOR cosine = -0.0208615283f + u * 0.000906739896f;
    cosine = 1 + u * (-1.23370055f + u * (0.25366941f + u * cosine));
    VECTOR sine = 0.0796802176f - u * 0.00460214921f;
    sine = x * (1.57079632f + u * (-0.645963478f + u * sine));
    *z = (point){cosine, -sine};
}

/* So many turns, however many. The second factor is 1, -i, -1 or i. */
point root(VECTOR turns)
{
    VECTOR quarters = 4 * (turns - rint(turns)), whole = rint(quarters);
    point z;
    near_root(&z, quarters - whole);
    return times(z, (point){1 - fabs(whole), whole * (fabs(whole) - 2)});
}

/* The same for k / n turns, in a form that a compiler can work out. */
INLINE void fixed_root(point *z, int k, int n)
{
    int whole = (8 * k + n) / (2 * n);
    near_root(z, (float)(4 * k - whole * n) / n);
    if (whole & 1)
        *z = (point){z->im, -z->re};
    if (whole & 2)
        *z = (point){-z->re, -z->im};
}

/* Turn `a` clockwise by k / n turns. A quarter turn takes no arithmetic. */
INLINE void turn(point *a, int k, int n)
{
    if (4 * k == n) {
        *a = (point){a->im, -a->re};
    } else if (2 * k == n) {
        *a = (point){-a->re, -a->im};
    } else if (k > 0) {
        point w;
        fixed_root(&w, k, n);
        *a = times(*a, w);
    }
}

/* The transform of 2, 3, 5 or 7 points, by its definition. Points r and p - r
 * turn by opposite angles, so their sum and difference halve the products. */
INLINE void transform_prime(const point *in, point *out, int p)
{
    if (p == 2) {
        out[0] = (point){in[0].re + in[1].re, in[0].im + in[1].im};
        out[1] = (point){in[0].re - in[1].re, in[0].im - in[1].im};
        return;
    }
    out[0] = in[0];
    UNROLLED
    for (int k = 1; k <= p / 2; k++) {
        point even = in[0], odd = {-0.0f, -0.0f}; /* adding -0 costs nothing */
        UNROLLED
        for (int r = 1; r <= p / 2; r++) {
            point a = in[r], b = in[p - r], w;
            fixed_root(&w, r * k % p, p);
            even.re += w.re * (a.re + b.re);
            even.im += w.re * (a.im + b.im);
            odd.re += w.im * (b.im - a.im);
            odd.im += w.im * (a.re - b.re);
        }
        out[0].re += in[k].re + in[p - k].re;
        out[0].im += in[k].im + in[p - k].im;
        out[k] = (point){even.re + odd.re, even.im + odd.im};
        out[p - k] = (point){even.re - odd.re, even.im - odd.im};
    }
}

/* One Stockham stage of n points, of which transforms of `done` are finished.
 * Its radix is the least prime that is left. Return the new `done`. */
INLINE int take_stage(point *v, int n, int done)
{
    int left = n / done;
    if (left == 1)
        return done;
    int p = left % 2 == 0 ? 2 : left % 3 == 0 ? 3 : left % 5 == 0 ? 5 : 7;
    point next[32];
    UNROLLED
    for (int j = 0; j < n / p; j++) {
        int k = j % done;
        point in[7], out[7];
        UNROLLED
        for (int r = 0; r < p; r++) {
            in[r] = v[j + r * (n / p)];
            turn(&in[r], r * k, done * p);
        }
        transform_prime(in, out, p);
        UNROLLED
        for (int r = 0; r < p; r++)
            next[(j - k) * p + k + r * done] = out[r];
    }
    UNROLLED
    for (int i = 0; i < n; i++)
        v[i] = next[i];
    return done * p;
}

/* n is at most 32, so it has at most five prime factors. None is above 7. */
INLINE void transform(point *v, int n)
{
    int done = take_stage(v, n, 1);
    done = take_stage(v, n, done);
    done = take_stage(v, n, done);
    done = take_stage(v, n, done);
    take_stage(v, n, done);
}

/* Turn each of `count` points by i * turns, where i goes round from 0 to n - 1,
 * moving on after every `repeats` points. Each factor is a short product of
 * exact roots: a chain of fifteen would gather fifteen roundings. */
INLINE void twiddle(point *v, int count, int n, int repeats, VECTOR turns)
{
    point one = root(turns), four = n > 4 ? root(4 * turns) : one;
    point two = times(one, one), eight = times(four, four);
    point ones[] = {one, two, times(two, one)};
    point fours[7];
    fours[0] = four;
    fours[1] = eight;
    fours[2] = times(eight, four);
    if (n > 16) {
        fours[3] = root(16 * turns);
        UNROLLED
        for (int i = 0; i < 3; i++)
            fours[4 + i] = times(fours[3], fours[i]);
    }
    UNROLLED
    for (int at = 0; at < count; at++) {
        int i = at / repeats % n;
        if (i % 4)
            v[at] = times(v[at], ones[i % 4 - 1]);
        if (i / 4)
            v[at] = times(v[at], fours[i / 4 - 1]);
    }
}
