/* owb_transpose against two loops on the host. */
#include "support/cases.h"

static void try_transpose(struct way *way, enum owb_type type, size_t rows,
                          size_t columns)
{
    size_t count = rows * columns;
    void *values = make_numbers(type, count, ANY_BITS);
    void *expected = allocate(count, size_of(type));
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            set_number(type, expected, x * rows + y,
                       number_at(type, values, y * columns + x));

    struct array in = make_array(way, values, count, size_of(type));
    struct array out = make_array(way, NULL, count, size_of(type));
    await(way, owb_transpose(way->owb, any_queue(way), type, rows, columns,
                             in.buffer, in.offset, out.buffer, out.offset, 0,
                             NULL, &way->done));
    bool right = array_is(way, out, "out", expected);
    right &= array_is(way, in, "in", values);
    expect(way->trial, right, "%s, %zu x %zu of %s", way->name, rows, columns,
           type_names[type]);
    free(expected);
    free(values);
}

static void test(struct way *way)
{
    const struct trial *trial = way->trial;
    size_t most = trial->small ? 67 : 1031;
    for (int i = 0; i < (trial->small ? 5 : 50); i++) {
        size_t rows = case_size(i, most), columns = case_size(i / 2, most + 2);
        try_transpose(way, OWB_FLOAT, rows, columns);
        if (trial->wide)
            try_transpose(way, OWB_DOUBLE, rows, columns);
    }
    /* Thin ones. Each is a program, each way round. */
    static const size_t sides[] = {3, 17, 1, 2, 5, 16, 33};
    size_t count = trial->wide ? sizeof sides / sizeof *sides : 1;
    for (size_t i = 0; i < count; i++) {
        enum owb_type type = i % 2 ? OWB_DOUBLE : OWB_FLOAT;
        size_t length = 1024 + awkward_size(trial->small ? 100 : 9000);
        try_transpose(way, type, length, sides[i]);
        try_transpose(way, type, sides[i], length);
    }
    /* A CPU stages these, whose rows of output are about 4 KiB apart. */
    try_transpose(way, OWB_FLOAT, 1021 + random_bits() % 3,
                  trial->small ? 17 : 65 + awkward_size(200));
    if (trial->wide) {
        try_transpose(way, OWB_FLOAT, 2048 + random_bits() % 4, 19);
        try_transpose(way, OWB_DOUBLE, 512, 65 + awkward_size(200));
    }
}

int main(int argc, char **argv)
{
    return try_each_way("transpose", argc, argv, test);
}
