/* What the library's algorithms share. This header is not installed.
 *
 * A public function opens a call with owb_begin, checks its arrays, asks for
 * its program and scratch memory, launches its passes, and closes the call with
 * owb_end. The handle is locked in between, so nothing may return early: all
 * the work is in a function of its own, whose status goes to owb_end. */
#ifndef WORKBOOK_CORE_H
#define WORKBOOK_CORE_H

#include "failure.h"

#include <stdbool.h>

/* How many pieces of `piece` items it takes to cover `count`. */
static inline size_t pieces_of(size_t count, size_t piece)
{
    return count / piece + (count % piece != 0);
}

/* handle.c: the device, and what is kept for each queue */

enum { OWB_QUEUES = 4, OWB_SCRATCH_SLOTS = 10 };

/* Device memory that is kept between calls. */
struct scratch {
    cl_mem buffer;
    size_t size;
};

/* Two queues may run at once, so each has scratch memory of its own. */
struct owb_workspace {
    cl_command_queue queue;
    struct scratch slots[OWB_SCRATCH_SLOTS];
    cl_event busy_until; /* out of order only: the last pass that used it */
    cl_uint round;       /* see owb_board */
};

/* One element of any owb_type. Bytes that it does not fill are 0. */
union owb_number {
    cl_ulong as_ulong;
    cl_uint as_uint;
    cl_int as_int;
    cl_float as_float;
    cl_double as_double;
};

/* What a histogram cuts into bins. */
struct owb_range {
    enum owb_type type;
    union owb_number low, high;
    cl_uint bin_count;
};

struct owb {
    cl_context context;
    cl_device_id device;
    bool gpu;      /* the GPU's shape, and not the CPU's */
    bool nvidia;   /* inline PTX works, and a group may wait for earlier ones */
    bool llvmpipe; /* it silently ends a work-item's loops after 65,535 turns */
    bool has_double;
    cl_uint capability; /* NVIDIA's major number; 0 if PTX is not to be used */
    cl_uint compute_units;
    cl_uint vector_width; /* floats in a vector register: 4, 8 or 16 */
    cl_ulong local_bytes; /* the device's; a kernel may get a little less */

    /* For owb_sgemm. All zeros unless the caller has set one. */
    struct owb_sgemm_tiling own_tiling;

    /* For binning/edges.c: the latest range, and its table or NULL. */
    struct owb_range edges_range;
    cl_mem edges;

    /* For hgemm/route.c. */
    bool wgmma;                /* the caller allows that route */
    const struct owb_way *way; /* NULL until one is chosen */

    struct owb_lock *lock;
    struct owb_source *sources; /* the latest first */
    struct owb_program *programs;
    struct owb_workspace workspaces[OWB_QUEUES]; /* the latest used first */
};

/* Move the workspace of `queue` to the front, making one if there is none. */
cl_int owb_use_workspace(struct owb *owb, cl_command_queue queue);

/* Grow `scratch` to at least `size` bytes. Its contents are not kept. */
cl_int owb_grow(cl_context context, struct scratch *scratch, size_t size);

/* A length that gives each compute unit several spans of `count` items, for
 * groups of `group`. It is a multiple of 16,384. */
cl_uint owb_long_span(const struct owb *owb, size_t group, size_t count);

/* lock.c: one thread at a time uses a handle */

struct owb_lock *owb_new_lock(void); /* or NULL */
void owb_free_lock(struct owb_lock *lock);
void owb_lock(struct owb *owb);
cl_int owb_unlock(struct owb *owb, cl_int status); /* and return `status` */

/* program.c: one source for each algorithm, specialised by build options */

enum { OWB_KERNELS = 4, OWB_OPTIONS = 256 };

/* The status for a program that the device can't run in any allowed group. */
#define OWB_UNFIT CL_INVALID_WORK_GROUP_SIZE

enum owb_snippet { OWB_OPERATION, OWB_IDENTITY, OWB_PREDICATE, OWB_SNIPPETS };

struct owb_recipe {
    const char *name; /* "sort" for kernels/sort/sort.cl */
    char options[OWB_OPTIONS];
    const char *kernels[OWB_KERNELS]; /* a NULL is left out */
    size_t group;       /* halved until every kernel can run with it */
    bool exact;         /* never halve it */
    bool gpu;           /* the GPU's shape, whatever the handle's is */
    size_t local_bytes; /* about what a group of that size takes */

    /* The device grants more of both than it reports, so don't ask it. */
    bool past_limits;

    /* If not NULL, this replaces the program once it is built. */
    cl_int (*rebuild)(const struct owb *owb, cl_program *program);

    /* The caller's OpenCL C, if any, and the type that it calls T. */
    const char *snippets[OWB_SNIPPETS], *snippet_type;
};

struct owb_program {
    struct owb_recipe recipe;
    cl_kernel kernels[OWB_KERNELS];
    size_t group; /* in the GPU's shape, the source sees this as GROUP */
    struct owb_program *next;
    char texts[]; /* the recipe's snippets lie here */
};

/* The program for `recipe`, built if this is its first use. The handle owns it.
 * Recipes with the same name, options, group and snippets are the same. */
cl_int owb_program(struct owb *owb, const struct owb_recipe *recipe,
                   const struct owb_program **program);
cl_int owb_release_programs(struct owb *owb);

/* Halve `*size` until a group of that many, along axis 0, can run `kernel`. */
cl_int owb_shrink_group(cl_kernel kernel, cl_device_id device, size_t *size);

/* texts.c: the lines of a built-in text, or NULL */
const char **owb_text(const char *name, cl_uint *line_count);

/* sources.c: the texts that a caller has put in their place */

enum { OWB_NAME_SIZE = 16 };

struct owb_source {
    struct owb_source *next;
    char name[OWB_NAME_SIZE];
    char text[];
};

const struct owb_source *owb_own_source(const struct owb *owb,
                                        const char *name); /* or NULL */
void owb_free_sources(struct owb *owb);

/* call.c: the passes of one call, each after the one before */

struct owb_call {
    const char *name;
    struct owb *owb;
    cl_command_queue queue;
    bool in_order;
    cl_uint wait_count; /* the caller's list, until a pass has taken it */
    const cl_event *wait_list;
    cl_event *event;
    cl_event last;                   /* the latest pass, if anyone will ask */
    struct owb_workspace *workspace; /* NULL until scratch memory is wanted */
};

/* Lock the handle. `name` is the public function's. If this fails, there is no
 * call to end. */
cl_int owb_begin(struct owb_call *call, const char *name, struct owb *owb,
                 cl_command_queue queue, cl_uint wait_count,
                 const cl_event *wait_list, cl_event *event);

/* Hand over the event if `status` is CL_SUCCESS, unlock, and return `status`.
 */
cl_int owb_end(struct owb_call *call, cl_int status);

/* At least `size` bytes, holding anything. Algorithms share the slots, which
 * are numbered from 0. The last is owb_board's. */
cl_int owb_scratch(struct owb_call *call, int slot, size_t size,
                   cl_mem *buffer);

/* Memory where the groups of one launch leave notes for each other: `count`
 * ulongs, none of which has `*round` in its top 30 bits. So a note that bears
 * that number is this launch's, and nothing has to be cleared in between. */
cl_int owb_board(struct owb_call *call, size_t count, cl_mem *board,
                 cl_uint *round);

/* LAUNCH(call, program, 0, groups, ARG(in), ARG(count)) starts that many groups
 * of the program's kernel 0. Each variable must have its parameter's type. */
struct owb_argument {
    size_t size;
    const void *value;
};
#define ARG(variable) ((struct owb_argument){sizeof(variable), &(variable)})
#define LAUNCH(call, program, kernel, groups, ...)                             \
    owb_launch((call), (program), (kernel), (groups),                          \
               (struct owb_argument[]){__VA_ARGS__, {0, NULL}})
cl_int owb_launch(struct owb_call *call, const struct owb_program *program,
                  int kernel, size_t groups,
                  const struct owb_argument *arguments);

/* A pass that clears `size` bytes from byte `start`: multiples of 4. */
cl_int owb_clear(struct owb_call *call, cl_mem buffer, size_t start,
                 size_t size);

/* snippets.c: the caller's OpenCL C, as functions after an algorithm's source
 */

/* Refuse a text that is missing. */
cl_int owb_check_snippet(const struct owb_call *call, enum owb_snippet kind,
                         const char *text);
cl_int owb_check_operation(const struct owb_call *call, const char *operation,
                           const char *identity);

struct owb_lines {
    size_t first, last;
};

/* The strings and then the recipe's snippets, as one text to free, or NULL.
 * `lines` learns where in it each snippet is. */
char *owb_join_source(const struct owb_recipe *recipe, const char **strings,
                      cl_uint count, struct owb_lines lines[OWB_SNIPPETS]);

/* Take that text's build log, and return one that counts a snippet's lines from
 * its own start, under its parameter's name. */
char *owb_renumber_log(char *log, const struct owb_lines lines[OWB_SNIPPETS]);

/* arrays.c: what a call is given */

enum owb_use { OWB_READ = 1, OWB_WRITE = 2, OWB_READ_WRITE = 3 };

struct owb_array {
    const char *name; /* the parameter's */
    cl_mem buffer;
    cl_ulong offset; /* in elements, and the type that kernels take it as */
    size_t count, element_size;

    /* Where its buffer really lies, from owb_check_array: `buffer_size` bytes
     * from byte `buffer_start` of the buffer `whole`, or from that address of
     * the host's memory if `whole` is NULL. */
    cl_mem whole;
    size_t buffer_start, buffer_size;
};

struct owb_array owb_array(const char *name, cl_mem buffer, size_t offset,
                           size_t count, size_t element_size);

/* Refuse an array that is not all inside a buffer which allows this use. */
cl_int owb_check_array(const struct owb_call *call, struct owb_array *array,
                       enum owb_use use);

/* The bits that may be set in a checked array's address on the device. It is
 * aligned to a power of two, up to 128, if that divides this. */
size_t owb_address_bits(const struct owb_array *array);

/* Refuse two checked arrays that share a byte, or that lie in two buffers which
 * share one. */
cl_int owb_check_apart(const struct owb_call *call, const struct owb_array *a,
                       const struct owb_array *b);

/* Check arrays that are only read, and then those that are only written, which
 * must be apart from all the others. */
cl_int owb_check_arrays(const struct owb_call *call, struct owb_array *arrays,
                        int inputs, int outputs);

/* Refuse more elements than a kernel can count in a uint. */
cl_int owb_check_count(const struct owb_call *call, size_t count);

size_t owb_size_of(enum owb_type type); /* 0 if it is not an owb_type */

/* The type in OpenCL C for elements of 4 or 8 bytes that are only moved. */
static inline const char *owb_bits_name(size_t size)
{
    return size == 4 ? "uint" : "ulong";
}

/* Refuse what is not an owb_type of 4 or 8 bytes. */
cl_int owb_check_type(const struct owb_call *call, enum owb_type type);

/* The same for a type that kernels will calculate with, and not only move. */
cl_int owb_check_number_type(const struct owb_call *call, enum owb_type type);

/* Its name in OpenCL C. If `wraps`, an integer's is the unsigned one: the sums
 * have the same bits, and overflow is defined. */
const char *owb_type_name(enum owb_type type, bool wraps);

#endif
