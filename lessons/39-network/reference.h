/* The host's side of lesson 39: the examples, the network in double to check
 * the device's against, and the picture of the results. There is no OpenCL call
 * here. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "idx.h"
#include "png/picture.h"
#include "progress.h"

#include <math.h>

enum { MOST_UNITS = 128, LARGEST_BATCH = 128 };

/* The device's buffers. Those from WEIGHTS to SQUARES are the state of
 * training. */
enum {
    END,
    PIXELS,
    LABELS,
    GUESSES,
    WEIGHTS,
    GRADIENTS,
    MEANS,
    SQUARES,
    INPUTS,
    HIDDEN,
    BLAME,
    SCORES,
    LOSSES,
    HISTORY,
    BUFFERS
};

struct network {
    struct examples data;
    cl_uint inputs, units;   /* each counts the column of ones */
    cl_uint weights, second; /* how many, and where the second layer's start */
    cl_uint batch;           /* the examples in a step */
    size_t steps, epochs;    /* the steps are those of one epoch */
    size_t sizes[BUFFERS];   /* in bytes */
    void *arrays[BUFFERS]; /* what each buffer starts with, or was last seen to
                              hold */
    float *start[SQUARES + 1]; /* the state to start from */
};

/* ---- The examples ---- */

/* Whether a point is on a digit of seven strokes, 1 wide and 2 high. */
static inline bool on_digit(int digit, float x, float y, float pen)
{
    static const unsigned char lit[] = {0x3f, 0x06, 0x5b, 0x4f, 0x66,
                                        0x6d, 0x7d, 0x07, 0x7f, 0x6f};
    static const float middles[7][2] = {{0.5f, 0}, {1, 0.5f}, {1, 1.5f},
                                        {0.5f, 2}, {0, 1.5f}, {0, 0.5f},
                                        {0.5f, 1}};
    for (int s = 0; s < 7; s++) {
        bool level = s % 3 == 0;
        if (lit[digit] >> s & 1 &&
            fabsf(x - middles[s][0]) < pen + (level ? 0.5f : 0) &&
            fabsf(y - middles[s][1]) < pen + (level ? 0 : 0.5f))
            return true;
    }
    return false;
}

/* Digits of random size, place and slant, on noise. */
static inline struct examples make_examples(size_t side, cl_device_id device)
{
    size_t training = side * side * side / 2, total = training + training / 4;
    require_room(device, 2, 2, total, side * side);
    struct examples data = {side,
                            side,
                            training,
                            total,
                            allocate(total, side * side),
                            allocate(total, 1)};
    unsigned char *pixel = data.pixels;
    for (size_t e = 0; e < total; e++) {
        data.labels[e] = (unsigned char)random_int(0, CLASSES - 1);
        float scale = random_float(2.9f, 3.6f);
        float slant = random_float(-0.2f, 0.2f);
        float across = random_float(0.37f, 0.62f);
        float down = random_float(0.41f, 0.55f);
        for (size_t y = 0; y < side; y++)
            for (size_t x = 0; x < side; x++) {
                float v = ((float)y / (float)side - down) * scale;
                float u = ((float)x / (float)side - across) * scale + slant * v;
                bool ink = on_digit(data.labels[e], u + 0.5f, v + 1, 0.17f);
                *pixel++ = (unsigned char)(160 * ink + random_bits() % 96);
            }
    }
    return data;
}

/* A file may be sorted by class, but every batch needs a mixture. */
static inline void shuffle(const struct examples *data)
{
    size_t area = data->width * data->height;
    unsigned char spare[LONGEST_SIDE * LONGEST_SIDE];
    for (size_t a = 1; a < data->training; a++) {
        size_t b = random_bits() % (a + 1);
        memcpy(spare, data->pixels + a * area, area);
        memmove(data->pixels + a * area, data->pixels + b * area, area);
        memcpy(data->pixels + b * area, spare, area);
        unsigned char label = data->labels[a];
        data->labels[a] = data->labels[b];
        data->labels[b] = label;
    }
}

static inline struct examples load_examples(const char *folder,
                                            cl_device_id device)
{
    struct examples data;
    char *fault =
        read_examples(folder, most_items(device, 2, 2, INT32_MAX, 1), &data);
    if (fault)
        die("Can't read %s.", fault);
    shuffle(&data);
    return data;
}

/* ---- The network ---- */

/* With no folder, make examples of `side` x `side` pixels. */
static inline struct network make_network(const char *folder, size_t side,
                                          size_t epochs, cl_device_id device)
{
    struct examples data =
        folder ? load_examples(folder, device) : make_examples(side, device);
    size_t area = data.width * data.height;
    struct network net = {.data = data, .epochs = epochs};
    net.inputs = (cl_uint)area + 1;
    net.units = area < MOST_UNITS ? 16 : MOST_UNITS;
    net.second = net.inputs * net.units;
    net.weights = net.second + net.units * CLASSES;
    net.batch =
        data.training < LARGEST_BATCH ? (cl_uint)data.training : LARGEST_BATCH;
    net.steps = net.batch < LARGEST_BATCH ? 1 : data.training / LARGEST_BATCH;
    printf("%zu pictures of %zu x %zu to learn from, %zu to test, and %u "
           "weights\n",
           data.training, data.width, data.height, data.total - data.training,
           net.weights);

    size_t column = net.batch * sizeof(float),
           state = net.weights * sizeof(float);
    size_t sizes[BUFFERS] = {[PIXELS] = data.total * area,
                             [LABELS] = data.total,
                             [GUESSES] = data.total,
                             [WEIGHTS] = state,
                             [GRADIENTS] = state,
                             [MEANS] = state,
                             [SQUARES] = state,
                             [INPUTS] = column * net.inputs,
                             [HIDDEN] = column * net.units,
                             [BLAME] = column * net.units,
                             [SCORES] = column * CLASSES,
                             [LOSSES] = column,
                             [HISTORY] = epochs * net.steps * sizeof(float)};
    memcpy(net.sizes, sizes, sizeof sizes);
    net.arrays[PIXELS] = data.pixels;
    net.arrays[LABELS] = data.labels;
    for (int b = GUESSES; b < BUFFERS; b++)
        poison(net.arrays[b] = allocate(sizes[b], 1), sizes[b]);
    for (int b = WEIGHTS; b <= SQUARES; b++) {
        net.start[b] = allocate(state, 1);
        for (size_t i = 0; i < net.weights; i++)
            net.start[b][i] = random_float(b == SQUARES ? 0.1f : -1, 1);
    }
    return net;
}

static inline void free_network(const struct network *net)
{
    for (int b = PIXELS; b < BUFFERS; b++)
        free(net->arrays[b]);
    for (int b = WEIGHTS; b <= SQUARES; b++)
        free(net->start[b]);
}

/* The more terms a sum has, the smaller its weights must start. */
static inline void start_afresh(const struct network *net)
{
    for (size_t i = 0; i < net->weights; i++) {
        float terms = (float)(i < net->second ? net->inputs : net->units);
        net->start[WEIGHTS][i] = random_float(-2, 2) / sqrtf(terms);
        net->start[MEANS][i] = net->start[SQUARES][i] = 0;
    }
    poison(net->start[GRADIENTS], net->sizes[GRADIENTS]);
}

/* It falls to nothing over the run. The rest makes up for the two averages'
 * having started at 0. */
static inline float learning_rate(const struct network *net, size_t step)
{
    double done = (double)step / (double)(net->epochs * net->steps),
           n = (double)step + 1;
    return (float)(0.004 * (1 - done) * sqrt(1 - pow(0.99, n)) /
                   (1 - pow(0.9, n)));
}

static inline void print_progress(const struct network *net, size_t epoch,
                                  const float *history,
                                  const unsigned char *guesses)
{
    const struct examples *data = &net->data;
    double loss = 0, hits = 0;
    for (size_t s = (epoch - 1) * net->steps; s < epoch * net->steps; s++)
        loss += history[s];
    for (size_t e = data->training; e < data->total; e++)
        hits += guesses[e] == data->labels[e];
    printf(
        "Epoch %2zu of %zu: a loss of %.3f, and %.1f%% of the test set right\n",
        epoch, net->epochs, loss / (double)net->steps,
        100 * hits / (double)(data->total - data->training));
    fflush(stdout);
}

/* ---- The checks ---- */

static inline bool check_update(const struct network *net, float rate,
                                const float *weights, const float *means,
                                const float *squares)
{
    for (size_t i = 0; i < net->weights; i++) {
        double gradient = net->start[GRADIENTS][i];
        double mean = 0.9 * net->start[MEANS][i] + 0.1 * gradient;
        double square =
            0.99 * net->start[SQUARES][i] + 0.01 * gradient * gradient;
        double weight = net->start[WEIGHTS][i] - rate * mean / sqrt(square);
        if (!is_close(weights[i], weight, 1e-5) ||
            !is_close(means[i], mean, 1e-5) ||
            !is_close(squares[i], square, 1e-5)) {
            printf("Weight %zu, its mean and its square are %g, %g and "
                   "%g,\nnot %g, %g and %g.\n",
                   i, weights[i], means[i], squares[i], weight, mean, square);
            return false;
        }
    }
    return true;
}

/* Write one example's scores, and return its loss. */
static inline double score(const struct network *net, const double *weights,
                           size_t example, double scores[CLASSES])
{
    const unsigned char *picture =
        net->data.pixels + example * (net->inputs - 1);
    double sums[MOST_UNITS] = {0}, total = 0;
    for (size_t i = 0; i < net->inputs; i++) {
        double input = i == 0 ? 1 : picture[i - 1] / 255.0;
        for (size_t u = 0; u < net->units; u++)
            sums[u] += input * weights[i * net->units + u];
    }
    for (size_t c = 0; c < CLASSES; c++) {
        scores[c] = 0;
        for (size_t u = 0; u < net->units; u++)
            scores[c] += (u == 0 ? 1 : sums[u] / (1 + fabs(sums[u]))) *
                         weights[net->second + u * CLASSES + c];
        total += exp(scores[c]);
    }
    return log(total) - scores[net->data.labels[example]];
}

/* The first batch's loss, with the starting weights moved `far` along `way`. */
static inline double loss_at(const struct network *net, const float *way,
                             double far)
{
    double *weights = allocate(net->weights, sizeof *weights), scores[CLASSES],
           sum = 0;
    for (size_t i = 0; i < net->weights; i++)
        weights[i] = net->start[WEIGHTS][i] + far * way[i];
    for (size_t e = 0; e < net->batch; e++)
        sum += score(net, weights, e, scores);
    free(weights);
    return sum / net->batch;
}

/* Nudge a whole layer along a random direction, and see what the loss does. */
static inline bool check_gradients(const struct network *net,
                                   const float *gradients)
{
    const double nudge = 1e-7;
    float *way = allocate(net->weights, sizeof *way);
    bool right = true;
    for (int layer = 1; layer <= 2; layer++) {
        double promised = 0;
        for (size_t i = 0; i < net->weights; i++) {
            way[i] =
                (i < net->second) == (layer == 1) ? random_float(-1, 1) : 0;
            promised += (double)gradients[i] * way[i];
        }
        double found = (loss_at(net, way, nudge) - loss_at(net, way, -nudge)) /
                       (2 * nudge);
        bool same = is_close(promised, found, 1e-4);
        printf("Layer %d: a slope of %8.5f by gradients, %s %8.5f by "
               "differences\n",
               layer, promised, same ? "and" : "BUT", found);
        right &= same;
    }
    free(way);
    return right;
}

/* For a batch's worth of the test set, each guess must have the top score. */
static inline bool check_answers(const struct network *net,
                                 const float *trained)
{
    const unsigned char *guesses = net->arrays[GUESSES];
    double *weights = allocate(net->weights, sizeof *weights), scores[CLASSES];
    for (size_t i = 0; i < net->weights; i++)
        weights[i] = trained[i];
    size_t tests = net->data.total - net->data.training, wrong = 0;
    for (size_t t = 0; t < tests; t += tests / LARGEST_BATCH + 1) {
        size_t e = net->data.training + t;
        bool top =
            isfinite(score(net, weights, e, scores)) && guesses[e] < CLASSES;
        for (int c = 0; c < CLASSES && top; c++)
            top = scores[guesses[e]] > scores[c] - 1e-3;
        wrong += !top;
    }
    free(weights);
    if (wrong > 0)
        printf("With the same weights, the host would change %zu guesses.\n",
               wrong);
    return wrong == 0;
}

/* ---- The picture ---- */

enum { WIDTH = 720, HEIGHT = 460, MARGIN = 40, TILE = 72, PITCH = 80 };
enum { PLOT_FLOOR = 210, PLOT_UNIT = 75 };
enum { GREY = 0xa9aeb5, BLUE = 0x3b72b4, GREEN = 0x226b43, RED = 0xc0362c };

static inline void plot(struct picture picture, size_t x, size_t y, int colour)
{
    for (int k = 0; k < 3; k++)
        picture.pixels[4 * (y * WIDTH + x) + k] =
            (unsigned char)(colour >> (16 - 8 * k));
}

static inline void plot_digit(struct picture picture, size_t left, size_t top,
                              int digit, int colour)
{
    for (int y = 0; y < 21; y++)
        for (int x = 0; x < 13; x++)
            if (on_digit(digit, (float)(x - 2) / 8, (float)(y - 2) / 8, 0.15f))
                plot(picture, left + x, top + y, colour);
}

/* A dot for each step's loss, over lines at 0, 1 and 2. */
static inline void plot_losses(struct picture picture, const float *losses,
                               size_t steps)
{
    for (int line = 0; line < 3; line++) {
        size_t y = PLOT_FLOOR - line * PLOT_UNIT;
        plot_digit(picture, MARGIN / 3, y - 10, line, GREY);
        for (size_t x = MARGIN; x < WIDTH - MARGIN; x++)
            plot(picture, x, y, GREY);
    }
    for (size_t s = 0; s < steps; s++) {
        size_t x = MARGIN + s * (WIDTH - 2 * MARGIN) / steps;
        size_t y = (size_t)fmin(PLOT_FLOOR,
                                fmax(0, PLOT_FLOOR - losses[s] * PLOT_UNIT));
        for (int k = 0; k < 4; k++)
            plot(picture, x + k % 2, y + k / 2, BLUE);
    }
}

/* The losses, and below them the first 16 mistakes on the test set, each with
 * its label in green and the guess in red. */
static inline void draw_training(const struct network *net, const char *path)
{
    struct picture picture = {WIDTH, HEIGHT,
                              allocate(WIDTH, (size_t)4 * HEIGHT)};
    memset(picture.pixels, 255, (size_t)4 * WIDTH * HEIGHT);
    plot_losses(picture, net->arrays[HISTORY], net->epochs * net->steps);

    const struct examples *data = &net->data;
    const unsigned char *guesses = net->arrays[GUESSES];
    size_t shown = 0,
           side = data->width > data->height ? data->width : data->height;
    for (size_t e = data->training; e < data->total && shown < 16; e++) {
        if (guesses[e] == data->labels[e])
            continue;
        size_t left = MARGIN + shown % 8 * PITCH,
               top = PLOT_FLOOR + 26 + shown / 8 * (TILE + 38);
        const unsigned char *pixels = data->pixels + e * (net->inputs - 1);
        for (size_t y = 0; y < TILE * data->height / side; y++)
            for (size_t x = 0; x < TILE * data->width / side; x++)
                plot(picture, left + x, top + y,
                     0x010101 * pixels[y * side / TILE * data->width +
                                       x * side / TILE]);
        plot_digit(picture, left + 16, top + TILE + 4, data->labels[e], GREEN);
        plot_digit(picture, left + 43, top + TILE + 4, guesses[e] % CLASSES,
                   RED);
        shown++;
    }
    write_picture(path, picture);
    free(picture.pixels);
    printf("Wrote %s\n", path);
}

#endif
