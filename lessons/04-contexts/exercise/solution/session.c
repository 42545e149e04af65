/* Exercise 04: a library that shares its caller's context. Every open session
 * owns one reference to the context and one to the queue. */
#include "workbook.h"

struct session {
    cl_context context;
    cl_command_queue queue;
};

cl_int open_session(struct session *session, cl_context context,
                    cl_device_id device)
{
    /* What can fail comes first, so that a failure leaves nothing to undo. */
    cl_int status;
    session->queue = clCreateCommandQueue(context, device, 0, &status);
    if (status != CL_SUCCESS)
        return status;

    CL_CHECK(clRetainContext(context));
    session->context = context;
    return CL_SUCCESS;
}

struct session copy_session(struct session session)
{
    CL_CHECK(clRetainContext(session.context));
    CL_CHECK(clRetainCommandQueue(session.queue));
    return session;
}

void close_session(struct session session)
{
    CL_CHECK(clReleaseCommandQueue(session.queue));
    CL_CHECK(clReleaseContext(session.context));
}
