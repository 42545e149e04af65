/* histogram against a count on the host. */
#include "support/trial.h"

#include "histogram/histogram.h"

enum { BINS_SIZE = HISTOGRAM_BINS * sizeof(uint32_t) };

/* The bytes differ only in the bits of `varying`. The fewer those are, the more
 * work-items meet at one bin. */
static bool counts(struct trial *trial, struct histogram *histogram,
                   size_t count, uint32_t varying)
{
    unsigned char *bytes = allocate(count, 1);
    uint32_t expected[HISTOGRAM_BINS] = {0}, base = random_bits();
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (unsigned char)(base ^ (random_bits() & varying));
        expected[bytes[i]]++;
    }
    cl_mem in = guarded_buffer(trial, bytes, count);
    cl_mem bins = guarded_buffer(trial, NULL, BINS_SIZE);
    check_launch(histogram_enqueue(histogram, trial->queue, count ? in : NULL,
                                   count, bins));

    uint32_t got[HISTOGRAM_BINS];
    bool right = read_and_release(trial, bins, got, BINS_SIZE);
    right &= read_and_release(trial, in, NULL, count);
    free(bytes);
    return right && same_uints("bins", got, expected, HISTOGRAM_BINS);
}

static void try_bad_input(struct trial *trial, struct histogram *histogram)
{
    cl_command_queue queue = trial->queue;
    cl_mem small = guarded_buffer(trial, NULL, 0);
    cl_mem bins = guarded_buffer(trial, NULL, BINS_SIZE);
    expect(trial,
           histogram_enqueue(histogram, queue, small, 1000, bins) ==
               CL_INVALID_BUFFER_SIZE,
           "a count beyond the input");
    expect(trial,
           histogram_enqueue(histogram, queue, bins, 1, small) ==
               CL_INVALID_BUFFER_SIZE,
           "no room for the bins");
    if (SIZE_MAX > CL_UINT_MAX)
        expect(trial,
               histogram_enqueue(histogram, queue, small,
                                 (size_t)CL_UINT_MAX + 1,
                                 bins) == CL_INVALID_VALUE,
               "more bytes than a bin can count");
    expect(trial, read_and_release(trial, bins, NULL, 0),
           "a refused call writes nothing");
    CL_CHECK(clReleaseMemObject(small));
}

int main(int argc, char **argv)
{
    struct trial trial = begin_trial("histogram", argc, argv);
    size_t most = trial.small ? 20011 : 20000003;
    const size_t edges[] = {most, 0, 1, 15, 17, 16384, 16385};
    const size_t edge_count = sizeof edges / sizeof *edges;
    const uint32_t varying[] = {0xFF, 0, 0x81};
    size_t cases = edge_count + (trial.small ? 2 : 60);

    for (enum kernel_shape shape = SHAPE_GPU; shape <= SHAPE_CPU; shape++) {
        struct histogram histogram;
        check_create(histogram_create(&histogram, trial.context, trial.device,
                                      trial.source.text, shape),
                     trial.source);
        for (size_t i = 0; i < cases; i++) {
            size_t count = i < edge_count ? edges[i] : awkward_size(most);
            expect(&trial, counts(&trial, &histogram, count, varying[i % 3]),
                   "%s, %zu bytes that vary in bits %#x", shape_name(shape),
                   count, varying[i % 3]);
        }
        try_bad_input(&trial, &histogram);
        check_launch(histogram_release(&histogram));
    }
    return end_trial(&trial);
}
