/* Checks exercise 17 by the order that the answer asks for, not by timing. */
#include "answer.h"
#include "tutor.h"

#undef clEnqueueMarkerWithWaitList
#undef clEnqueueNDRangeKernel
#undef clReleaseEvent

enum { READY, TOP, LEFT, RIGHT, BOTTOM, NODES };

static struct node {
    const char *name;
    cl_kernel kernel;
    cl_event event;
    int held;          /* references that the answer has to the event */
    bool after[NODES]; /* what it waits for, directly or not */
} nodes[NODES] = {{.name = "ready"},
                  {.name = "top"},
                  {.name = "left"},
                  {.name = "right"},
                  {.name = "bottom"}};

static int node_of(cl_event event)
{
    for (int i = 0; i < NODES; i++)
        if (event && nodes[i].event == event)
            return i;
    reject("An event is neither `ready` nor that of one of the four kernels.");
}

cl_int watched_launch(cl_command_queue queue, cl_kernel kernel,
                      cl_uint dimensions, const size_t *offset,
                      const size_t *items, const size_t *group, cl_uint waits,
                      const cl_event *wait_list, cl_event *event)
{
    struct node *node = &nodes[TOP];
    while (node < &nodes[BOTTOM] && node->kernel != kernel)
        node++;
    EXPECT(!node->event, "%s was enqueued twice.", node->name);
    for (cl_uint w = 0; wait_list && w < waits; w++) {
        int other = node_of(wait_list[w]);
        EXPECT(other == READY || nodes[other].held > 0,
               "%s waits for an event that has been released.", node->name);
        for (int i = 0; i < NODES; i++)
            node->after[i] |= i == other || nodes[other].after[i];
    }
    cl_int status =
        clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group,
                               waits, wait_list, &node->event);
    if (event) {
        *event = node->event;
        node->held++;
    }
    return status;
}

/* The real releases come at the end, so that no two events share an address. */
cl_int watched_release(cl_event event)
{
    struct node *node = &nodes[node_of(event)];
    EXPECT(node->held-- > 0, "The event of %s was released too often.",
           node->name);
    return CL_SUCCESS;
}

cl_int refuse_command(cl_command_queue queue, cl_uint waits,
                      const cl_event *wait_list, cl_event *event)
{
    (void)queue;
    (void)waits;
    (void)wait_list;
    (void)event;
    reject("A marker or a barrier can work, but a barrier holds up the whole "
           "queue.\nFor this exercise, give each launch its own wait list.");
}

static void expect_order(cl_event returned)
{
    const int needs[][2] = {{TOP, READY},
                            {LEFT, TOP},
                            {RIGHT, TOP},
                            {BOTTOM, LEFT},
                            {BOTTOM, RIGHT}};
    for (size_t i = 0; i < sizeof needs / sizeof needs[0]; i++)
        EXPECT(nodes[needs[i][0]].after[needs[i][1]],
               "%s does not wait for %s, so it may start too soon.",
               nodes[needs[i][0]].name, nodes[needs[i][1]].name);
    EXPECT(!nodes[LEFT].after[RIGHT] && !nodes[RIGHT].after[LEFT],
           "left and right can't overlap: one waits for the other.");
    EXPECT(returned == nodes[BOTTOM].event && nodes[BOTTOM].held == 1,
           "Return the event of bottom, and leave its release to the caller.");
    for (int i = TOP; i < BOTTOM; i++)
        EXPECT(nodes[i].held == 0, "The event of %s was leaked.",
               nodes[i].name);
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    size_t n = 64;
    begin_case("n = %zu", n);
    for (int i = TOP; i < NODES; i++)
        nodes[i].kernel = given_kernel("diamond.cl", nodes[i].name, NULL);
    cl_int *values = random_ints(n, -99, 99);
    cl_int *expected = case_memory(n, sizeof *expected);
    for (size_t i = 0; i < n; i++)
        expected[i] = (values[i] - 7) * (values[i] - 4);

    cl_mem x = input_buffer("x", INTS, values, n);
    cl_mem d = output_buffer("d", INTS, n), y = output_buffer("y", INTS, n);
    cl_mem p = output_buffer("p", INTS, n), q = output_buffer("q", INTS, n);
    SET_ARGUMENTS(nodes[TOP].kernel, ARG(x), ARG(d));
    SET_ARGUMENTS(nodes[LEFT].kernel, ARG(d), ARG(p));
    SET_ARGUMENTS(nodes[RIGHT].kernel, ARG(d), ARG(q));
    SET_ARGUMENTS(nodes[BOTTOM].kernel, ARG(p), ARG(q), ARG(y));
    CL_CHECK(clEnqueueMarkerWithWaitList(exercise.queue, 0, NULL,
                                         &nodes[READY].event));

    cl_event done = enqueue_diamond(
        exercise.queue, nodes[TOP].kernel, nodes[LEFT].kernel,
        nodes[RIGHT].kernel, nodes[BOTTOM].kernel, n, nodes[READY].event);
    expect_order(done);
    CL_CHECK(clWaitForEvents(1, &done));
    expect_buffer(y, expected, 0);
    for (int i = 0; i < NODES; i++)
        CL_CHECK(clReleaseEvent(nodes[i].event));
    return end_exercise();
}
