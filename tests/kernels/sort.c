/* owb_sort and owb_sort_pairs against the C library's qsort. */
#include "support/cases.h"

#include "core/core.h"

enum { NO_VALUES = -1 };

static struct {
    enum owb_type type;
    enum owb_order order;
    const void *keys;
} sorting;

/* Compare two indexes by their keys, and by themselves if those are equal. */
static int by_key(const void *left, const void *right)
{
    size_t i = *(const size_t *)left, j = *(const size_t *)right;
    enum owb_type type = sorting.type;
    union number a = number_at(type, sorting.keys, i);
    union number b = number_at(type, sorting.keys, j);
    int sign = is_nan(type, a) || is_nan(type, b)
                   ? is_nan(type, a) - is_nan(type, b)
                   : is_less(type, b, a) - is_less(type, a, b);
    if (sign == 0)
        return (i > j) - (i < j);
    return sorting.order == OWB_ASCENDING ? sign : -sign;
}

static bool is_in_order(struct way *way, struct array array, const char *name,
                        const char *before, const size_t *order)
{
    char *expected = allocate(array.count, array.size);
    for (size_t i = 0; i < array.count; i++)
        memcpy(expected + i * array.size, before + order[i] * array.size,
               array.size);
    bool right = array_is(way, array, name, expected);
    free(expected);
    return right;
}

/* This frees `keys`. */
static void try_keys(struct way *way, enum owb_type type, int value_type,
                     size_t count, void *keys, const char *pattern_name)
{
    enum owb_order direction = random_bits() % 2;
    size_t *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    sorting.type = type;
    sorting.order = direction;
    sorting.keys = keys;
    qsort(order, count, sizeof *order, by_key);

    struct array k = make_array(way, keys, count, size_of(type));
    bool right = true;
    if (value_type == NO_VALUES) {
        await(way, owb_sort(way->owb, any_queue(way), type, direction, count,
                            k.buffer, k.offset, 0, NULL, &way->done));
    } else {
        void *values = make_numbers(value_type, count, ANY_BITS);
        struct array v = make_array(way, values, count, size_of(value_type));
        await(way, owb_sort_pairs(way->owb, any_queue(way), type, value_type,
                                  direction, count, k.buffer, k.offset,
                                  v.buffer, v.offset, 0, NULL, &way->done));
        right = is_in_order(way, v, "values", values, order);
        free(values);
    }
    right &= is_in_order(way, k, "keys", keys, order);
    expect(way->trial, right, "%s, %zu %s %s keys with %s values, %s",
           way->name, count, pattern_name, type_names[type],
           value_type == NO_VALUES ? "no" : type_names[value_type],
           direction == OWB_ASCENDING ? "ascending" : "descending");
    free(order);
    free(keys);
}

static void try_sort(struct way *way, enum owb_type type, int value_type,
                     size_t count, enum pattern pattern)
{
    try_keys(way, type, value_type, count, make_numbers(type, count, pattern),
             pattern_names[pattern]);
}

/* Keys with one top byte, in 16 clusters of `each` that are near or equal. A
 * CPU finishes those by comparing neighbours, if there are at most 32 in each.
 */
static void try_clusters(struct way *way, enum owb_type type, int value_type,
                         size_t each)
{
    size_t count = 16 * each, size = size_of(type);
    void *keys = allocate(count, size);
    cl_ulong top = random_bits() % 256;
    for (size_t i = 0; i < count; i++) {
        cl_ulong bits =
            (16 * top + i % 16) << (8 * size - 12) | random_bits() % 40;
        set_number(type, keys, i,
                   size == 4 ? (union number){.u = (cl_uint)bits}
                             : (union number){.ul = bits});
    }
    try_keys(way, type, value_type, count, keys, "clustered");
}

/* The numbers from 0 on, shuffled. Their digits are equally common, so a CPU
 * writes them in batches, by buckets or, if it has many cores, by passes. */
static void try_permutation(struct way *way, enum owb_type type, int value_type,
                            size_t count)
{
    void *keys = allocate(count, size_of(type));
    for (size_t i = 0; i < count; i++) {
        size_t other = random_bits() % (i + 1);
        set_number(type, keys, i, number_at(type, keys, other));
        set_number(type, keys, other,
                   size_of(type) == 4 ? (union number){.u = (cl_uint)i}
                                      : (union number){.ul = i});
    }
    cl_uint units = way->owb->compute_units;
    way->owb->compute_units = random_bits() % 2 ? 1 : 1 << 16;
    try_keys(way, type, value_type, count, keys, "consecutive");
    way->owb->compute_units = units;
}

/* A large GPU sorts short arrays by rank, and a large CPU leaves its buckets
 * early. Let any device pass for one, which needs no PTX. */
static void try_as_large_device(struct way *way, enum owb_type type,
                                int value_type)
{
    struct owb *owb = way->owb;
    cl_uint units = owb->compute_units, capability = owb->capability;
    owb->compute_units = way->gpu ? 132 : 1 << 16;
    owb->capability = 9;
    bool small = way->trial->small;
    for (int i = 0; i < (small ? 1 : 2 * PATTERNS); i++)
        try_sort(way, type, value_type,
                 small          ? 75
                 : i < PATTERNS ? awkward_size(300)
                                : 2000 + awkward_size(3000),
                 (i + 1) % PATTERNS);
    owb->compute_units = units;
    owb->capability = capability;
}

static void test(struct way *way)
{
    const struct trial *trial = way->trial;
    const int value_types[] = {NO_VALUES, OWB_FLOAT, OWB_LONG};
    for (enum owb_type type = 0; type < TYPES; type++)
        for (int v = 0; v < 3; v++) {
            /* These take three builds between them. */
            bool usual = v == 0   ? type <= OWB_UINT
                         : v == 1 ? type == OWB_FLOAT
                                  : type == OWB_INT && !trial->small;
            if (!usual && !trial->wide)
                continue;
            size_t two_spans = way->gpu ? 5203 : 16411;
            size_t most = !trial->small ? 200003 : v == 1 ? two_spans : 300;
            for (int i = 0; i < (trial->small ? 2 : 15); i++)
                try_sort(way, type, value_types[v], case_size(i, most),
                         (i + trial->small * type) % PATTERNS);
            try_as_large_device(way, type, value_types[v]);
            for (size_t each = trial->small ? 32 : 1; !way->gpu && each <= 33;
                 each++)
                try_clusters(way, type, value_types[v], each);
            for (int i = 0; !way->gpu && i < (trial->small ? 1 : 6); i++)
                try_permutation(way, type, value_types[v],
                                trial->small ? 1700
                                             : 8192 + awkward_size(400000));
        }
    if (trial->wide && !trial->small)
        try_sort(way, OWB_UINT, NO_VALUES, 3000017, ANY_BITS);
}

int main(int argc, char **argv)
{
    return try_each_way("sort", argc, argv, test);
}
