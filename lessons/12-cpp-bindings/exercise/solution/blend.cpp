/* Exercise 12: call a kernel from C++. */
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
    if (out.empty())
        return out;

    size_t size = a.size() * sizeof(cl_float);
    cl::Buffer a_buffer(context, CL_MEM_READ_ONLY, size);
    cl::Buffer b_buffer(context, CL_MEM_READ_ONLY, size);
    cl::Buffer out_buffer(context, CL_MEM_WRITE_ONLY, size);
    queue.enqueueWriteBuffer(a_buffer, CL_TRUE, 0, size, a.data());
    queue.enqueueWriteBuffer(b_buffer, CL_TRUE, 0, size, b.data());

    using Buffer = cl::Buffer;
    cl::KernelFunctor<Buffer, Buffer, cl_float, Buffer> run(program, "blend");
    run(cl::EnqueueArgs(queue, cl::NDRange(a.size())), a_buffer, b_buffer,
        static_cast<cl_float>(weight), out_buffer);
    queue.enqueueReadBuffer(out_buffer, CL_TRUE, 0, size, out.data());
    return out;
}
