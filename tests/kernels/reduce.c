/* reduce against a sum in double on the host. */
#include "support/trial.h"

#include "reduce/reduce.h"

/* Small whole numbers add up without rounding, so one value lost or counted
 * twice shows, however many there are. Fractions test the accuracy. */
static bool sums(struct trial *trial, struct reduce *reduce, size_t count,
                 bool whole)
{
    float *values = allocate(count, sizeof *values);
    double expected = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = whole ? (float)random_int(1, 3) : random_float(0, 1);
        expected += values[i];
    }
    cl_mem in = guarded_buffer(trial, values, count * sizeof *values);
    cl_mem out = guarded_buffer(trial, NULL, sizeof(float));
    check_launch(reduce_enqueue(reduce, trial->queue, in, count, out));

    float sum;
    bool right = read_and_release(trial, out, &sum, sizeof sum);
    right &= read_and_release(trial, in, NULL, count * sizeof *values);
    free(values);
    return right && is_close(sum, expected, whole ? 0 : 2e-6);
}

static void try_bad_input(struct trial *trial, struct reduce *reduce)
{
    cl_mem buffer = guarded_buffer(trial, NULL, sizeof(float));
    expect(trial,
           reduce_enqueue(reduce, trial->queue, buffer, 1000, buffer) ==
               CL_INVALID_BUFFER_SIZE,
           "a count beyond the buffer");
    expect(trial,
           reduce_enqueue(reduce, trial->queue, buffer, SIZE_MAX / 4 + 2,
                          buffer) == CL_INVALID_BUFFER_SIZE,
           "a count whose bytes overflow");
    check_launch(reduce_enqueue(reduce, trial->queue, NULL, 0, buffer));
    float sum;
    expect(trial, read_and_release(trial, buffer, &sum, sizeof sum) && sum == 0,
           "no input at all");
}

int main(int argc, char **argv)
{
    struct trial trial = begin_trial("reduce", argc, argv);
    size_t most = trial.small ? 20011 : 5000011;
    const size_t edges[] = {0, 1, 3, 63, 65, 16384, 16385, most};
    const size_t edge_count = sizeof edges / sizeof *edges;
    size_t cases = edge_count + (trial.small ? 4 : 60);

    for (enum kernel_shape shape = SHAPE_GPU; shape <= SHAPE_CPU; shape++) {
        struct reduce reduce;
        check_create(reduce_create(&reduce, trial.context, trial.device,
                                   trial.source.text, shape),
                     trial.source);
        for (size_t i = 0; i < cases; i++) {
            size_t count = i < edge_count ? edges[i] : awkward_size(most);
            expect(&trial, sums(&trial, &reduce, count, true),
                   "%s, %zu whole numbers", shape_name(shape), count);
            expect(&trial, reduce.sums.size <= 4 * pieces_of(most, 16384),
                   "scratch memory within its bound");
        }
        expect(&trial, sums(&trial, &reduce, most, false), "%s, fractions",
               shape_name(shape));
        try_bad_input(&trial, &reduce);
        check_launch(reduce_release(&reduce));
    }
    return end_trial(&trial);
}
