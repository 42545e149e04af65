/* The host's reference: signals and pictures to try, the same results by plain
 * sums in double, and the way from pixels to complex numbers and back. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "png/picture.h"
#include "progress.h"
#include "timing.h"

#include <math.h>

static inline cl_float2 *random_points(size_t count)
{
    cl_float2 *points = allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] = (cl_float2){{random_float(-1, 1), random_float(-1, 1)}};
    return points;
}

/* The table that fourier.cl describes, in 2 * n places. */
static inline cl_float2 *make_roots(size_t n)
{
    cl_float2 *roots = allocate(2 * n, sizeof *roots);
    for (size_t m = 1; m <= n; m *= 2)
        for (size_t k = 0; k < m; k++) {
            double angle = -6.283185307179586 * (double)k / (double)m;
            roots[m + k] = (cl_float2){{(float)cos(angle), (float)sin(angle)}};
        }
    return roots;
}

/* Every value must have been written. Summing them all would take minutes, so
 * the host sums the first signal's, and some thousand among the rest. */
static inline bool spectra_are_right(const cl_float2 *in, const cl_float2 *out,
                                     size_t n, size_t count)
{
    cl_float2 *roots = make_roots(n);
    size_t i = 0, gap = count / 1000 | 1;
    for (; i < count && !isnan(out[i].s[0] + out[i].s[1]); i++) {
        if (i >= n && i % gap != 0)
            continue;
        double re = -out[i].s[0], im = -out[i].s[1];
        for (size_t j = 0, k = i & (n - 1); j < n; j++) {
            const float *z = in[i - k + j].s,
                        *w = roots[n + (j * k & (n - 1))].s;
            re += (double)z[0] * w[0] - (double)z[1] * w[1];
            im += (double)z[0] * w[1] + (double)z[1] * w[0];
        }
        if (hypot(re, im) > 1e-4 * sqrt((double)n))
            break;
    }
    free(roots);
    if (i < count)
        fprintf(stderr, "Point %zu of the output is wrong, at frequency %zu.\n",
                i, i & (n - 1));
    return i == count;
}

/* A sky that darkens downwards, a striped sun and a tilted square. */
static inline struct picture test_picture(size_t side)
{
    struct picture picture = {side, side, allocate(side * side, 4)};
    for (size_t i = 0; i < side * side; i++) {
        double x = (double)(i % side) / (double)side;
        double y = (double)(i - i % side) / (double)(side * side);
        double colour[] = {235 - 220 * y, 240 - 200 * y, 255 - 150 * y, 255};
        if (hypot(x - 0.36, y - 0.36) < 0.25) {
            double stripes = sin(170 * x + 110 * y);
            memcpy(colour, (double[]){240, 150 + 100 * stripes, 30},
                   sizeof(double[3]));
        }
        if (fmax(fabs(3 * x - y - 1.4), fabs(x + 3 * y - 2.8)) < 0.5)
            memcpy(colour, (double[]){250, 250, 240}, sizeof(double[3]));
        for (int c = 0; c < 4; c++)
            picture.pixels[4 * i + c] = (unsigned char)colour[c];
    }
    return picture;
}

/* The device sees five planes of complex numbers: 4 channels, and the lens. */
enum { LENS = 4, PLANES };
struct pictures {
    struct picture picture, spectrum;
    const char *out;
    char *spectrum_out;
    long radius;
    size_t rows, columns, area; /* of one plane */
    cl_float2 *points;
};

/* Channel c at any place, with the picture's edges stretched outwards. Colours
 * are weighted by alpha, so that what is transparent tints nothing. */
static inline double sample(struct picture picture, long x, long y, int c)
{
    size_t column = (size_t)fmin(fmax(0, (double)x), (double)picture.width - 1);
    size_t row = (size_t)fmin(fmax(0, (double)y), (double)picture.height - 1);
    unsigned char *pixel = &picture.pixels[4 * (row * picture.width + column)];
    return c == 3 ? pixel[3] : pixel[c] * pixel[3] / 255.0;
}

/* A lens out of focus spreads each point over a disc. */
static inline bool in_disc(long x, long y, long radius)
{
    return labs(x) <= radius && labs(y) <= radius &&
           x * x + y * y <= radius * radius;
}

/* To the transform a plane's two ends are neighbours. So leave a margin between
 * them, as wide as the disc, and round up to a power of two. */
static inline size_t padded(size_t length, long radius)
{
    size_t side = 1;
    while (side < length + 2 * (size_t)radius)
        side *= 2;
    return side;
}

/* The far half of a margin stands for the places before 0. */
static inline long unwrap(size_t i, size_t length, size_t side)
{
    return (long)i - (2 * i < length + side ? 0 : (long)side);
}

/* For a loop over a plane, which for a photograph takes seconds. */
static inline void show_share(const char *task, size_t done, size_t all)
{
    if (done % (1 << 20) == 0)
        show_progress("%s: %.0f%%", task, 100.0 * (double)done / (double)all);
}

static inline void fill_planes(struct pictures *p)
{
    struct picture picture = p->picture;
    p->points = allocate(PLANES * p->area, sizeof *p->points);
    cl_float2 *lens = p->points + LENS * p->area;
    float covered = 0;
    for (size_t i = 0; i < p->area; i++) {
        show_share("Laying out the planes", i, p->area);
        size_t x = i % p->columns, y = i / p->columns;
        for (int c = 0; c < LENS; c++)
            p->points[c * p->area + i].s[0] =
                (float)sample(picture, unwrap(x, picture.width, p->columns),
                              unwrap(y, picture.height, p->rows), c);
        lens[i].s[0] =
            in_disc(unwrap(x, 0, p->columns), unwrap(y, 0, p->rows), p->radius);
        covered += lens[i].s[0];
    }
    for (size_t i = 0; i < p->area; i++)
        lens[i].s[0] /= covered;
    clear_progress();
}

/* Average the disc round a grid of pixels, which takes in the corners. */
static inline bool blur_is_right(const struct pictures *p)
{
    struct picture picture = p->picture;
    clear_progress();
    for (size_t i = 0; i < 12 * 12 * 4; i++) {
        long x = (long)(i / 4 % 12 * (picture.width - 1) / 11);
        long y = (long)(i / 4 / 12 * (picture.height - 1) / 11);
        double sum = 0, covered = 0;
        for (long dy = -p->radius; dy <= p->radius; dy++)
            for (long dx = -p->radius; dx <= p->radius; dx++)
                if (in_disc(dx, dy, p->radius)) {
                    sum += sample(picture, x + dx, y + dy, (int)(i % 4));
                    covered++;
                }
        double got = p->points[i % 4 * p->area + y * p->columns + x].s[0];
        if (!(fabs(got - sum / covered) < 0.01)) {
            fprintf(stderr, "Pixel (%ld, %ld) has %.1f, expected %.1f.\n", x, y,
                    got, sum / covered);
            return false;
        }
    }
    return true;
}

static inline unsigned char to_byte(double value)
{
    return (unsigned char)fmin(fmax(value + 0.5, 0), 255);
}

/* Replace the picture's pixels with what the planes hold. */
static inline void take_pixels(const struct pictures *p)
{
    struct picture picture = p->picture;
    for (size_t i = 0; i < picture.width * picture.height; i++) {
        const cl_float2 *z =
            &p->points[i / picture.width * p->columns + i % picture.width];
        double alpha = z[3 * p->area].s[0];
        for (int c = 0; c < 3; c++)
            picture.pixels[4 * i + c] =
                alpha < 0.5 ? 0 : to_byte(z[c * p->area].s[0] * 255 / alpha);
        picture.pixels[4 * i + 3] = to_byte(alpha);
    }
}

/* Frequency 0 goes in the middle. Brightness is the logarithm of strength, and
 * black is about the strength of the rounding in the picture's bytes. */
static inline void draw_spectrum(struct pictures *p)
{
    struct picture picture = {p->columns, p->rows, allocate(p->area, 4)};
    for (size_t i = 0; i < p->area; i++) {
        show_share("Drawing the spectrum", i, p->area);
        size_t from = i ^ (p->area / 2) ^ (p->columns / 2);
        for (int c = 0; c < 3; c++) {
            const float *z = p->points[c * p->area + from].s;
            double power = (double)z[0] * z[0] + (double)z[1] * z[1];
            picture.pixels[4 * i + c] =
                to_byte(20 * log(1 + power / (double)p->area));
        }
        picture.pixels[4 * i + 3] = 255;
    }
    p->spectrum = picture;
}

/* Read `in`, or with NULL make a picture up, and lay out its planes. */
static inline struct pictures open_pictures(cl_device_id device, const char *in,
                                            const char *out)
{
    const char *dot = strrchr(out, '.');
    int stem =
        (int)(dot && !strpbrk(dot, "/\\") ? (size_t)(dot - out) : strlen(out));
    struct pictures p = {.out = out,
                         .spectrum_out =
                             format_string("%.*s-spectrum.png", stem, out)};
    if (in && (same_file(in, out) || same_file(in, p.spectrum_out)))
        die_usage("That would overwrite %s. Choose another output.", in);
    require_writable(out);
    require_writable(p.spectrum_out);

    /* The library needs a second buffer, and the host as much and a little. */
    size_t each = PLANES * sizeof(cl_float2), most = MAX_PIXELS;
    struct picture_limits limits = {most, most,
                                    most_items(device, 2, 2, most, each)};
    p.picture =
        in ? read_picture(in, limits)
           : test_picture(device_class(device) == CLASS_SIMULATOR ? 6 : 256);
    size_t width = p.picture.width, height = p.picture.height;
    p.radius = (long)(width < height ? width : height) / 48 + 1;
    p.rows = padded(height, p.radius);
    p.columns = padded(width, p.radius);
    p.area = p.rows * p.columns;
    require_room(device, 2, 2, p.area, each);
    fill_planes(&p);
    return p;
}

static inline void close_pictures(struct pictures *p, bool write)
{
    if (write) {
        show_progress("Writing %s", p->out);
        take_pixels(p);
        write_picture(p->out, p->picture);
        show_progress("Writing %s", p->spectrum_out);
        write_picture(p->spectrum_out, p->spectrum);
        clear_progress();
        printf("Blurred %zu x %zu pixels with a disc of radius %ld, on planes "
               "of %zu x %zu\n",
               p->picture.width, p->picture.height, p->radius, p->columns,
               p->rows);
        printf("Wrote %s and %s\n", p->out, p->spectrum_out);
    }
    free(p->picture.pixels);
    free(p->spectrum.pixels);
    free(p->spectrum_out);
    free(p->points);
}

#endif
