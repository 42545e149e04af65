/* Exercise 04: a library that shares its caller's context.
 *
 * The caller may release its context at any time, and may close a session and
 * its copies in any order. Each must work until it is closed, and when all are
 * closed nothing may be left. This version only copies handles. */
#include "workbook.h"

/* Leave this as it is: the checker has the same definition. */
struct session {
    cl_context context;
    cl_command_queue queue;
};

/* Fill in `session` with `context` and a new queue for `device`, and return
 * CL_SUCCESS. If the queue can't be made, return that status instead of
 * exiting. The caller will not close a session that failed to open. */
cl_int open_session(struct session *session, cl_context context,
                    cl_device_id device)
{
    session->context = context;
    session->queue = clCreateCommandQueue(context, device, 0, NULL);
    return CL_SUCCESS;
}

/* Another session with the same context and the same queue. */
struct session copy_session(struct session session)
{
    return session;
}

void close_session(struct session session)
{
    (void)session; /* TODO */
}
