/* The host's side of lesson 40: the inputs, attention in double to check the
 * device's against, and the picture. There is no OpenCL call here. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "png/picture.h"

#include <CL/cl_half.h>
#include <math.h>

/* What a query scores with the key that it is looking for. Queries come in
 * runs, which ask for one key ever more faintly. exp(120) is not a float. */
enum { RUN = 10 };
static const float loudness[RUN] = {120, 14, 10, 9, 8, 7, 6, 5, 3, 0};

struct problem {
    size_t heads, depth;
    size_t pitch; /* a row is padded with zeros to this length */
    size_t count; /* the numbers in each array */
    cl_uint tokens;
    cl_float scale;
    float *inputs[3], *answers; /* the inputs are queries, keys and values */
    cl_half *halves;            /* the answers, if they come as halves */
    size_t samples;             /* the rows that the host works out */
    double *exact, *rounded; /* those rows, from the inputs and their halves */
    double errors[4];        /* each rung's largest */
};

static inline size_t pitch_for(size_t depth)
{
    return (depth + 31) / 32 * 32;
}

/* Some versions of cl_half_to_float overflow an int with the sign. */
static inline float widen(cl_half bits)
{
    float size = cl_half_to_float(bits & 0x7FFF);
    return bits >> 15 ? -size : size;
}

static inline double input_at(const struct problem *p, int input, size_t row,
                              size_t d, bool rounded)
{
    float x = p->inputs[input][row * p->pitch + d];
    return rounded ? widen(cl_half_from_float(x, CL_HALF_RTE)) : x;
}

/* One row of answers, by the definition. `answer` starts as zeros. */
static inline void attend(const struct problem *p, size_t row, bool rounded,
                          double *answer)
{
    size_t head = row - row % p->tokens;
    double *scores = allocate(p->tokens, sizeof *scores);
    double top = -INFINITY, total = 0;
    for (size_t j = 0; j < p->tokens; j++) {
        for (size_t d = 0; d < p->depth; d++)
            scores[j] += input_at(p, 0, row, d, rounded) *
                         input_at(p, 1, head + j, d, rounded);
        scores[j] /= sqrt((double)p->depth);
        top = fmax(top, scores[j]);
    }
    for (size_t j = 0; j < p->tokens; j++) {
        double weight = exp(scores[j] - top);
        total += weight;
        for (size_t d = 0; d < p->depth; d++)
            answer[d] += weight * input_at(p, 2, head + j, d, rounded);
    }
    for (size_t d = 0; d < p->depth; d++)
        answer[d] /= total;
    free(scores);
}

/* The samples run from the first row to the last. */
static inline size_t sampled_row(const struct problem *p, size_t sample)
{
    uint64_t last = (uint64_t)p->heads * p->tokens - 1;
    return sample ? (size_t)(sample * last / (p->samples - 1)) : 0;
}

/* The key that a row's query is looking for. */
static inline size_t sought_by(const struct problem *p, size_t row)
{
    size_t token = row % p->tokens;
    return row - token + (token / RUN + 1) * 389 % p->tokens;
}

/* A value is a square picture, this many pixels wide. */
static inline size_t side_of(const struct problem *p)
{
    return (size_t)ceil(sqrt((double)p->depth));
}

/* Keys are noise. Values are blots that are nearly the same on both sides, as
 * the eye tells those apart easily. */
static inline void make_inputs(const struct problem *p)
{
    float *q = p->inputs[0], *k = p->inputs[1], *v = p->inputs[2];
    size_t side = side_of(p);
    for (size_t at = 0; at < p->count; at += p->pitch)
        for (size_t d = 0; d < p->depth; d++) {
            size_t twin = d - d % side + (side - 1 - d % side);
            bool ink = twin < d ? v[at + twin] > 0 : random_bits() & 1;
            v[at + d] = random_float(0.8f, 1) * (ink ? 1.0f : -1.0f);
            k[at + d] = random_float(0.5f, 1.5f);
            k[at + d] *= random_bits() & 1 ? 1.0f : -1.0f;
        }
    for (size_t row = 0; row < p->heads * p->tokens; row++) {
        const float *key = &k[sought_by(p, row) * p->pitch];
        float square = 0;
        for (size_t d = 0; d < p->depth; d++)
            square += key[d] * key[d];
        float gain = loudness[row % p->tokens % RUN] / (square * p->scale);
        for (size_t d = 0; d < p->depth; d++)
            q[row * p->pitch + d] = gain * key[d] + random_float(-0.1f, 0.1f);
    }
}

static inline struct problem make_problem(size_t heads, size_t tokens,
                                          size_t depth)
{
    struct problem p = {.heads = heads,
                        .tokens = (cl_uint)tokens,
                        .depth = depth,
                        .pitch = pitch_for(depth),
                        .scale = (float)(1 / sqrt((double)depth))};
    p.count = heads * tokens * p.pitch;
    for (int i = 0; i < 3; i++)
        p.inputs[i] = allocate(p.count, sizeof(float));
    p.answers = allocate(p.count, sizeof *p.answers);
    p.halves = allocate(p.count, sizeof *p.halves);
    make_inputs(&p);

    /* Every row of a small job, and at least 100 of a large one. */
    p.samples = 100 + (1 << 22) / (tokens * depth);
    p.samples = p.samples < heads * tokens ? p.samples : heads * tokens;
    p.exact = allocate(p.samples * p.pitch, sizeof *p.exact);
    p.rounded = allocate(p.samples * p.pitch, sizeof *p.rounded);
    for (size_t s = 0; s < p.samples; s++) {
        attend(&p, sampled_row(&p, s), false, &p.exact[s * p.pitch]);
        attend(&p, sampled_row(&p, s), true, &p.rounded[s * p.pitch]);
    }
    return p;
}

static inline void free_problem(struct problem *p)
{
    for (int i = 0; i < 3; i++)
        free(p->inputs[i]);
    free(p->answers);
    free(p->halves);
    free(p->exact);
    free(p->rounded);
}

/* Each score takes a multiplication and an addition for each column, twice. */
static inline double operations(const struct problem *p)
{
    return 4 * (double)(p->heads * p->depth) * p->tokens * p->tokens;
}

static inline void print_problem(const struct problem *p)
{
    double mib = (double)p->heads * p->tokens * sizeof(float) / (1 << 20);
    printf("%zu x %u tokens of depth %zu: %.1f MiB of inputs, %.1f MiB of "
           "scores\n",
           p->heads, p->tokens, p->depth, 3 * mib * (double)p->pitch,
           mib * p->tokens);
}

/* Every answer is an average of values, and so lies between -1 and 1. Poison
 * does not. The sampled rows must also be near the host's, and `error` gets
 * their largest distance from the exact ones. */
static inline bool check_answers(const struct problem *p, bool halves,
                                 double *error)
{
    for (size_t i = 0; i < p->count; i++) {
        if (halves)
            p->answers[i] = widen(p->halves[i]);
        if (!is_close(p->answers[i], 0, 1.001)) {
            printf("Answer %zu has %g in column %zu, which is no average.\n",
                   i / p->pitch, p->answers[i], i % p->pitch);
            return false;
        }
    }
    const double *expected = halves ? p->rounded : p->exact;
    *error = 0;
    for (size_t i = 0; i < p->samples * p->pitch; i++) {
        size_t row = sampled_row(p, i / p->pitch), d = i % p->pitch;
        double got = p->answers[row * p->pitch + d];
        /* A score's rounding error grows with it, and passes to its weight.
         * Storing the answer as a half may move it by 2^-12 more. */
        double tolerance = 5e-5 + 2e-6 * loudness[row % p->tokens % RUN] +
                           (halves ? 0x1p-12 : 0);
        if (!is_close(got, expected[i], tolerance)) {
            printf("Answer %zu has %g in column %zu, expected %g.\n", row, got,
                   d, expected[i]);
            return false;
        }
        *error = fmax(*error, fabs(got - p->exact[i]));
    }
    return true;
}

enum { CELL = 72, MARGIN = 4, RUNS_DRAWN = 5 };

/* Paint a row of numbers as a square, from white at -1 to `ink` at 1. */
static inline void paint(struct picture picture, size_t left, size_t top,
                         const struct problem *p, const float *row,
                         const unsigned char ink[3])
{
    size_t side = side_of(p), inner = CELL - 2 * MARGIN;
    for (size_t y = 0; y < inner; y++)
        for (size_t x = 0; x < inner; x++) {
            size_t d = y * side / inner * side + x * side / inner;
            size_t at = (top + MARGIN + y) * picture.width + left + MARGIN + x;
            float share = d < p->depth ? (row[d] + 1) / 2 : 0;
            for (int c = 0; c < 3; c++)
                picture.pixels[4 * at + c] =
                    (unsigned char)(255 - share * (float)(255 - ink[c]));
        }
}

/* For each of the first runs: the value that it wants, then what it got. */
static inline void draw_answers(const struct problem *p, const char *path)
{
    static const unsigned char amber[] = {176, 116, 0}, green[] = {20, 90, 50};
    size_t most = (size_t)RUNS_DRAWN * RUN;
    size_t rows = p->tokens < most ? p->tokens : most;
    struct picture picture = {.width = (size_t)(RUN + 1) * CELL,
                              .height = (rows + RUN - 1) / RUN * CELL};
    picture.pixels = allocate(picture.width * picture.height, 4);
    memset(picture.pixels, 255, picture.width * picture.height * 4);
    for (size_t row = 0; row < rows; row++) {
        size_t top = row / RUN * CELL;
        if (row % RUN == 0)
            paint(picture, 0, top, p,
                  &p->inputs[2][sought_by(p, row) * p->pitch], amber);
        paint(picture, (row % RUN + 1) * CELL, top, p,
              &p->answers[row * p->pitch], green);
    }
    write_picture(path, picture);
    printf("Wrote %s\n", path);
    free(picture.pixels);
}

/* Print each rung's error, and draw the last one's answers. */
static inline void report(const struct problem *p, const char *path)
{
    printf("The largest error in %zu rows, against doubles:\n"
           "  stored %.1e, online %.1e, fused %.1e, in halves %.1e\n",
           p->samples, p->errors[0], p->errors[1], p->errors[2], p->errors[3]);
    draw_answers(p, path);
}

#endif
