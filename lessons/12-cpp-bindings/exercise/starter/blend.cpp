/* Exercise 12: call a kernel from C++.
 *
 * `program` is built already, and holds this kernel, which wants one work-item
 * for each element:
 *
 *     kernel void blend(global const float *a, global const float *b,
 *                       float weight, global float *out)
 *
 * Run it on `a` and `b`, which are equally long and may be empty, and return
 * `out`. Note that our `weight` is a double. Let any cl::Error pass to the
 * caller. You should need no clRelease call, and no status. */
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <vector>

std::vector<cl_float> blend(const cl::Context &context, cl::CommandQueue &queue,
                            const cl::Program &program,
                            const std::vector<cl_float> &a,
                            const std::vector<cl_float> &b, double weight)
{
    std::vector<cl_float> out(a.size());
    size_t size = a.size() * sizeof(cl_float);
    cl::Buffer a_buffer(context, CL_MEM_READ_ONLY, size);
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, size, a.data());

    /* TODO: the other two buffers, the kernel and the read. */
    (void)program;
    (void)b;
    (void)weight;
    return out;
}
