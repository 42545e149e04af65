/* owb_attention: the host's side of attention.cl. */
#include "hgemm/route.h"

#include <stdint.h>
#include <stdio.h>

enum { Q, K, V, OUT, ARRAYS };
enum { LARGEST_GROUP = 64, MOST_TOKENS = 1 << 20 };

/* Of tokens x depth. It keeps a work-item's loops within llvmpipe's limit. */
enum { LLVMPIPE_LARGEST_HEAD = 1 << 18 };

#define PLACE(array)                                                           \
    ARG(job->arrays[array].buffer), ARG(job->arrays[array].offset)

struct job {
    size_t heads, tokens, depth;
    cl_float scale;
    bool halves, causal;
    struct owb_array arrays[ARRAYS];
};

/* attention.cl says what each of these is. */
struct tiling {
    size_t width, team, queries, keys;
};

/* The size of the kernel's local arrays, in their order. */
static size_t local_bytes(struct tiling t, size_t depth)
{
    size_t queries = t.queries * depth;
    size_t keys_and_values = 2 * t.keys * (depth + 4);
    size_t weights_and_partials = (t.keys + t.team) * (t.queries + t.width);
    return (queries + keys_and_values + weights_and_partials) * sizeof(float);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Tiles for a group of at most `group`, halved until they fit `room` bytes. */
static struct tiling choose_tiling(const struct owb *owb, size_t depth,
                                   size_t group, cl_ulong room)
{
    struct tiling t = {.keys = 32};
    t.width = !owb->gpu && owb->vector_width == 16 ? 16 : 8;
    t.team = smaller(64 / t.width, group);
    t.queries = smaller(64, group / t.team * t.width);
    while (t.keys > 8 && local_bytes(t, depth) >= room) {
        if (t.queries > t.keys)
            t.queries /= 2;
        else
            t.keys /= 2;
    }
    return t;
}

/* Whether a kernel may move `count` elements at a time. */
static bool all_aligned(const struct owb_array arrays[ARRAYS], size_t count)
{
    for (int i = 0; i < ARRAYS; i++)
        if (owb_address_bits(&arrays[i]) % (count * arrays[i].element_size) !=
            0)
            return false;
    return true;
}

static cl_int program_for(struct owb *owb, const struct job *job,
                          struct tiling t, const struct owb_program **program)
{
    size_t teams = t.queries / t.width;
    struct owb_recipe recipe = {.name = "attention",
                                .kernels = {"attend"},
                                .group = t.team * teams,
                                .exact = true};
    /* Many weights are tiny, and a CPU is slow with subnormal numbers. */
    snprintf(recipe.options, sizeof recipe.options,
             "-cl-denorms-are-zero -D DEPTH=%zu -D WIDTH=%zu -D TEAM=%zu "
             "-D TEAMS=%zu -D KEYS=%zu -D HALVES=%d -D ALIGNED=%d -D CAUSAL=%d",
             job->depth, t.width, t.team, teams, t.keys, job->halves,
             all_aligned(job->arrays, 4), job->causal);
    return owb_program(owb, &recipe, program);
}

static cl_int launch(struct owb_call *call, const struct job *job,
                     const struct owb_program *program, size_t queries)
{
    cl_uint tokens = (cl_uint)job->tokens;
    cl_uint bands = (cl_uint)pieces_of(tokens, queries);
    return LAUNCH(call, program, 0, job->heads * bands, PLACE(Q), PLACE(K),
                  PLACE(V), PLACE(OUT), ARG(tokens), ARG(bands),
                  ARG(job->scale));
}

/* They are used if the half product's trial has shown that they work. */
static bool suits_tensor_cores(struct owb *owb, const struct job *job)
{
    if (!job->halves || !all_aligned(job->arrays, OWB_CHUNK))
        return false;
    owb_choose_way(owb);
    return owb->way->route != OWB_ROUTE_PORTABLE;
}

static cl_int attend_on_tensor_cores(struct owb_call *call,
                                     const struct job *job)
{
    /* Two blocks share each fragment of keys and values. Deep ones fit in the
     * registers only if their queries are parked. That halves the number of
     * groups, which loses in a small job, or in the uneven work of a mask. */
    bool roomy = call->owb->way->most_capability == 9, deep = job->depth > 64;
    size_t groups = job->heads * pieces_of(job->tokens, 128);
    bool parked =
        deep && roomy && !job->causal && groups >= call->owb->compute_units;
    size_t blocks = !deep || parked ? 2 : 1;
    size_t keys = !deep || roomy ? 64 : 32;
    struct owb_recipe recipe = {.name = "attention",
                                .kernels = {"attend"},
                                .group = 128,
                                .exact = true,
                                .past_limits = true};
    snprintf(recipe.options, sizeof recipe.options,
             "-D DEPTH=%zu -D BLOCKS=%zu -D KEYS=%zu -D CAUSAL=%d -D PARKED=%d",
             job->depth, blocks, keys, job->causal, parked);
    const struct owb_program *program;
    PASS_ON(owb_program(call->owb, &recipe, &program));
    return launch(call, job, program, recipe.group / 32 * blocks * 16);
}

static cl_int attend(struct owb_call *call, const struct job *job)
{
    if (job->heads == 0 || job->tokens == 0)
        return CL_SUCCESS;
    if (suits_tensor_cores(call->owb, job))
        return attend_on_tensor_cores(call, job);

    /* Only a built kernel can say whether it fits. If not, ask for less. */
    cl_ulong room = call->owb->local_bytes;
    struct tiling tiling;
    const struct owb_program *program;
    cl_int status = OWB_UNFIT;
    for (size_t group = LARGEST_GROUP; group > 0 && status == OWB_UNFIT;
         group /= 2) {
        tiling = choose_tiling(call->owb, job->depth, group, room);
        status = program_for(call->owb, job, tiling, &program);
        room /= 2;
    }
    PASS_ON(status);
    return launch(call, job, program, tiling.queries);
}

static cl_int check_sizes(const struct owb_call *call, size_t heads,
                          size_t tokens, size_t depth)
{
    if (depth == 0 || depth > 128 || depth % 32 != 0)
        return REFUSE(call, CL_INVALID_VALUE,
                      "the depth is %zu, and must be 32, 64, 96 or 128", depth);
    size_t most_tokens =
        call->owb->llvmpipe ? LLVMPIPE_LARGEST_HEAD / depth : MOST_TOKENS;
    if (tokens > most_tokens)
        return REFUSE(call, CL_INVALID_VALUE,
                      "there are %zu tokens, and the limit here is %zu", tokens,
                      most_tokens);
    size_t most_rows = smaller(INT32_MAX, SIZE_MAX / depth);
    if (tokens > 0 && heads > most_rows / tokens)
        return REFUSE(call, CL_INVALID_VALUE,
                      "heads x tokens has a limit of %zu", most_rows);
    return CL_SUCCESS;
}

static cl_int check_and_attend(struct owb_call *call, struct job *job)
{
    PASS_ON(check_sizes(call, job->heads, job->tokens, job->depth));
    PASS_ON(owb_check_arrays(call, job->arrays, /*inputs*/ 3, /*outputs*/ 1));
    return attend(call, job);
}

cl_int owb_attention(struct owb *owb, cl_command_queue queue,
                     enum owb_precision precision, enum owb_mask mask,
                     size_t heads, size_t tokens, size_t depth, float scale,
                     cl_mem q, size_t q_offset, cl_mem k, size_t k_offset,
                     cl_mem v, size_t v_offset, cl_mem out, size_t out_offset,
                     cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event)
{
    struct owb_call call;
    PASS_ON(
        owb_begin(&call, __func__, owb, queue, wait_count, wait_list, event));
    if ((unsigned)precision > OWB_HALVES || (unsigned)mask > OWB_CAUSAL)
        return owb_end(&call, REFUSE(&call, CL_INVALID_VALUE,
                                     "there is no such precision or mask"));
    size_t count = heads * tokens * depth;
    size_t size = precision == OWB_HALVES ? sizeof(cl_half) : sizeof(cl_float);
    struct job job = {
        .heads = heads,
        .tokens = tokens,
        .depth = depth,
        .scale = scale,
        .halves = precision == OWB_HALVES,
        .causal = mask == OWB_CAUSAL,
        .arrays = {owb_array("q", q, q_offset, count, size),
                   owb_array("k", k, k_offset, count, size),
                   owb_array("v", v, v_offset, count, size),
                   owb_array("out", out, out_offset, count, size)}};
    return owb_end(&call, check_and_attend(&call, &job));
}
