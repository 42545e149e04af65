/* The position of the maximum by PyTorch's argmax. */
#include "pytorch.h"

#include "reduce.h"

static bool is_right(void *data)
{
    const struct reduction *problem = ((struct torch_job *)data)->problem;
    uint64_t position;
    fetch_answers(&position, sizeof position);
    return position == problem->position;
}

struct contender locate_torch(const struct reduction *problem)
{
    start_python();
    fprintf(requests, "floats %zu\n", problem->count);
    fwrite(problem->values, sizeof(float), problem->count, requests);
    return torch_contender(problem, "PyTorch", is_right);
}
