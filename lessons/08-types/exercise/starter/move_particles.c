/* Exercise 08: make the host's bytes mean what the kernel takes them for.
 *
 * `kernel` is built already, from this source, which you can't change:
 *
 *     struct particle {
 *         char charge;
 *         float3 position;
 *     };
 *
 *     kernel void drift(global const struct particle *particles,
 *                       global const float *speeds, float seconds,
 *                       global float *moved)
 *     {
 *         size_t i = get_global_id(0);
 *         float distance = particles[i].charge * speeds[i] * seconds;
 *         vstore3(particles[i].position + distance, i, moved);
 *     }
 *
 * `move_particles` should run it on `count` particles. Particle i has the
 * charge charges[i] and the speed speeds[i], and its position is the three
 * numbers from xyz[3 * i]. The caller reads the result from `moved`.
 *
 * Every call below succeeds, but in three places the two sides disagree about
 * the bytes. Repair them, and keep the function's parameters as they are. */
#include "workbook.h"

struct particle {
    cl_char charge;
    cl_float position[3];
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
            particles[i].position[axis] = xyz[3 * i + axis];
    }
    cl_mem particle_buffer =
        upload(context, particles, count * sizeof *particles);
    free(particles);
    cl_mem speed_buffer = upload(context, speeds, count * sizeof *speeds);

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &particle_buffer));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &speed_buffer));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof seconds, &seconds));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &moved));
    size_t group_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, &group_size,
                                    0, NULL, NULL));
    CL_CHECK(clReleaseMemObject(speed_buffer));
    CL_CHECK(clReleaseMemObject(particle_buffer));
}
