/* sort against the C library's qsort. */
#include "support/trial.h"

#include "sort/sort.h"

enum pattern { RANDOM, FEW, LARGEST, FALLING, EQUAL, PATTERNS };
static const char *const pattern_names[] = {"random", "few different",
                                            "very large", "falling", "equal"};

static uint32_t make_key(enum pattern pattern, size_t i)
{
    switch (pattern) {
    case FEW:
        return random_bits() & 0x80100801;
    case LARGEST: /* half are the key that pads a short tile */
        return random_bits() % 2 ? UINT32_MAX : random_bits() | 0xFF0FF0FF;
    case FALLING:
        return UINT32_MAX - (uint32_t)i * 257;
    case EQUAL:
        return 0x12345678;
    default:
        return random_bits();
    }
}

static int compare_keys(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static bool sorts(struct trial *trial, struct sort *sort, size_t count,
                  enum pattern pattern)
{
    uint32_t *keys = allocate(count, sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i] = make_key(pattern, i);
    cl_mem buffer = guarded_buffer(trial, keys, count * sizeof *keys);
    check_launch(sort_enqueue(sort, trial->queue, buffer, count));
    qsort(keys, count, sizeof *keys, compare_keys);

    uint32_t *got = allocate(count, sizeof *got);
    bool right = read_and_release(trial, buffer, got, count * sizeof *got) &&
                 same_uints("keys", got, keys, count);
    free(got);
    free(keys);
    return right;
}

static void try_bad_input(struct trial *trial, struct sort *sort)
{
    cl_mem keys = guarded_buffer(trial, NULL, 0);
    expect(trial,
           sort_enqueue(sort, trial->queue, keys, 1000) ==
               CL_INVALID_BUFFER_SIZE,
           "a count beyond the buffer");
    if (SIZE_MAX > CL_UINT_MAX)
        expect(trial,
               sort_enqueue(sort, trial->queue, keys,
                            (size_t)CL_UINT_MAX + 1) == CL_INVALID_VALUE,
               "more keys than the table can count");
    expect(trial, sort_enqueue(sort, trial->queue, NULL, 0) == CL_SUCCESS,
           "no input at all");
    CL_CHECK(clReleaseMemObject(keys));
}

static size_t scratch_size(const struct sort *sort)
{
    size_t size = sort->other_keys.size + sort->table.size;
    for (int level = 0; level < SCAN_LEVELS; level++)
        size += sort->scan.sums[level].size;
    return size;
}

int main(int argc, char **argv)
{
    struct trial trial = begin_trial("sort", argc, argv);
    const size_t edges[] = {0, 4864, 4865, 1, 2, 3, 16384, 16385};
    size_t edge_count = trial.small ? 1 : sizeof edges / sizeof *edges;
    size_t cases = edge_count + (trial.small ? 0 : 50);

    for (enum kernel_shape shape = SHAPE_GPU; shape <= SHAPE_CPU; shape++) {
        struct sort sort;
        check_create(sort_create(&sort, trial.context, trial.device,
                                 trial.source.text, shape),
                     trial.source);
        size_t two_spans = shape == SHAPE_GPU ? 5003 : 16411;
        size_t most = trial.small ? two_spans : 1000003;
        expect(&trial, sorts(&trial, &sort, most, RANDOM), "%s, %zu keys",
               shape_name(shape), most);
        for (size_t i = 0; i < cases; i++) {
            size_t count = i < edge_count ? edges[i] : awkward_size(most);
            enum pattern pattern = i % PATTERNS;
            expect(&trial, sorts(&trial, &sort, count, pattern),
                   "%s, %zu %s keys", shape_name(shape), count,
                   pattern_names[pattern]);
        }
        expect(&trial, scratch_size(&sort) <= 4 * most * 106 / 100 + 1024,
               "scratch memory within its bound");
        try_bad_input(&trial, &sort);
        check_launch(sort_release(&sort));
    }
    return end_trial(&trial);
}
