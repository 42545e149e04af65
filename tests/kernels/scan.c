/* scan against a running sum on the host. */
#include "support/trial.h"

#include "scan/scan.h"

/* The values use all 32 bits, so the sums wrap around again and again. */
static bool scans(struct trial *trial, struct scan *scan, size_t count,
                  bool in_place)
{
    size_t size = count * sizeof(uint32_t);
    uint32_t *values = allocate(count, sizeof *values);
    uint32_t *expected = allocate(count, sizeof *expected), sum = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = random_bits();
        expected[i] = sum;
        sum += values[i];
    }
    cl_mem in = guarded_buffer(trial, values, size);
    cl_mem out = in_place ? in : guarded_buffer(trial, NULL, size);
    check_launch(scan_enqueue(scan, trial->queue, in, count, out));

    uint32_t *got = allocate(count, sizeof *got);
    bool right = read_and_release(trial, out, got, size) &&
                 same_uints("out", got, expected, count);
    if (!in_place)
        right &= read_and_release(trial, in, got, size) &&
                 same_uints("in", got, values, count);
    free(got);
    free(expected);
    free(values);
    return right;
}

static void try_bad_input(struct trial *trial, struct scan *scan)
{
    cl_command_queue queue = trial->queue;
    cl_mem small = guarded_buffer(trial, NULL, 0);
    cl_mem large = guarded_buffer(trial, NULL, 4000);
    expect(trial,
           scan_enqueue(scan, queue, small, 1000, large) ==
               CL_INVALID_BUFFER_SIZE,
           "a count beyond the input");
    expect(trial,
           scan_enqueue(scan, queue, large, 1000, small) ==
               CL_INVALID_BUFFER_SIZE,
           "a count beyond the output");
    expect(trial,
           scan_enqueue(scan, queue, small, SIZE_MAX / 4 + 2, small) ==
               CL_INVALID_BUFFER_SIZE,
           "a count whose bytes overflow");
    expect(trial, scan_enqueue(scan, queue, NULL, 0, NULL) == CL_SUCCESS,
           "no input at all");
    expect(trial, read_and_release(trial, small, NULL, 0),
           "a refused call writes nothing");
    CL_CHECK(clReleaseMemObject(large));
}

int main(int argc, char **argv)
{
    struct trial trial = begin_trial("scan", argc, argv);
    /* Past 2,048 squared, the GPU's shape needs a third level. */
    size_t most = trial.small ? 16387 : 2048 * 2048 + 4099;
    const size_t edges[] = {0, 1, 2, 3, 4, 1025, 2048, 2049, most};
    const size_t edge_count = sizeof edges / sizeof *edges;
    size_t cases = edge_count + (trial.small ? 2 : 60);

    for (enum kernel_shape shape = SHAPE_GPU; shape <= SHAPE_CPU; shape++) {
        struct scan scan;
        check_create(scan_create(&scan, trial.context, trial.device,
                                 trial.source.text, shape),
                     trial.source);
        for (size_t i = 0; i < cases; i++) {
            size_t count = i < edge_count ? edges[i] : awkward_size(most);
            bool in_place = i % 2;
            expect(&trial, scans(&trial, &scan, count, in_place),
                   "%s, %zu values%s", shape_name(shape), count,
                   in_place ? ", in place" : "");
        }
        size_t scratch = 0;
        for (int level = 0; level < SCAN_LEVELS; level++)
            scratch += scan.sums[level].size;
        expect(&trial, scratch <= sizeof(cl_uint) * pieces_of(most, 2040),
               "scratch memory within its bound");
        try_bad_input(&trial, &scan);
        check_launch(scan_release(&scan));
    }
    return end_trial(&trial);
}
