/* Exercise 08: make the host's bytes mean what the kernel takes them for. */
#include "workbook.h"

/* A float3 takes 16 bytes and starts at a multiple of 16. So does its twin. */
struct particle {
    cl_char charge;
    cl_float3 position;
};

static cl_mem upload(cl_context context, const void *bytes, size_t size)
{
    cl_int status;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size,
                       (void *)bytes, &status);
    CL_CHECK_STATUS("clCreateBuffer", status);
    return buffer;
}

void move_particles(cl_context context, cl_command_queue queue,
                    cl_kernel kernel, size_t count, const int *charges,
                    const float *xyz, const double *speeds, int seconds,
                    cl_mem moved)
{
    struct particle *particles = allocate(count, sizeof *particles);
    for (size_t i = 0; i < count; i++) {
        particles[i].charge = (cl_char)charges[i];
        for (size_t axis = 0; axis < 3; axis++)
            particles[i].position.s[axis] = xyz[3 * i + axis];
    }
    cl_mem particle_buffer =
        upload(context, particles, count * sizeof *particles);
    free(particles);

    /* Nothing is converted on the way, so we convert before it leaves. */
    cl_float *floats = allocate(count, sizeof *floats);
    for (size_t i = 0; i < count; i++)
        floats[i] = (cl_float)speeds[i];
    cl_mem speed_buffer = upload(context, floats, count * sizeof *floats);
    free(floats);
    cl_float duration = (cl_float)seconds;

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &particle_buffer));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &speed_buffer));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof duration, &duration));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &moved));
    size_t group_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, &group_size,
                                    0, NULL, NULL));
    CL_CHECK(clReleaseMemObject(speed_buffer));
    CL_CHECK(clReleaseMemObject(particle_buffer));
}
