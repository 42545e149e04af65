/* Attention by the kernels that come with PyTorch. */
#include "pytorch.h"

#include "attention.h"

static size_t array_size(const struct half_attention *p)
{
    return p->heads * p->tokens * p->depth * sizeof(cl_half);
}

static bool is_right(void *data)
{
    const struct half_attention *p = ((struct torch_job *)data)->problem;
    fetch_answers(p->out, array_size(p));
    return answers_are_right(p);
}

struct contender attention_torch(const struct half_attention *p,
                                 const char *kernel)
{
    start_python();
    fprintf(requests, "heads %zu %zu %zu %d\n", p->heads, p->tokens, p->depth,
            p->causal);
    for (int i = 0; i < 3; i++)
        fwrite(p->inputs[i], 1, array_size(p), requests);
    return torch_contender(p, kernel, is_right);
}
