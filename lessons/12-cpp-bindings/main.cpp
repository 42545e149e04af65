/* Lesson 12, in C++: the program of main.c, on the Khronos C++ bindings. */
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "workbook.h"

#include <iostream>
#include <vector>

static bool run(const char *kernel_text)
{
    /* 1. List the platforms. */
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    for (const cl::Platform &platform : platforms)
        std::cout << "Platform: " << platform.getInfo<CL_PLATFORM_NAME>()
                  << '\n';

    /* 2. Set up a device and build the program. */
    cl::Device device(choose_device());
    cl::Context context(device);
    cl::CommandQueue queue(context, device);
    cl::Program program(context, kernel_text);
    program.build({device}, "-cl-std=CL1.2");

    /* 3. Make the data, and its buffers. */
    const size_t count = 1001, size = count * sizeof(cl_float);
    const cl_float factor = 2.5f;
    std::vector<cl_float> in(count), out(count), expected(count);
    for (size_t i = 0; i < count; i++) {
        in[i] = random_float(-100, 100);
        expected[i] = factor * in[i];
    }
    poison(out.data(), size);
    cl::Buffer in_buffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, size,
                         in.data());
    cl::Buffer out_buffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR,
                          size, out.data());

    /* 4. Run the kernel and read the result. */
    cl::KernelFunctor<cl::Buffer, cl_float, cl::Buffer> scale(program, "scale");
    scale(cl::EnqueueArgs(queue, cl::NDRange(count)), in_buffer, factor,
          out_buffer);
    queue.enqueueReadBuffer(out_buffer, CL_TRUE, 0, size, out.data());

    /* 5. Check. The closing brace does the releasing. */
    std::cout << factor << " * " << in[0] << " = " << out[0] << ", and "
              << count - 1 << " more\n";
    return close_floats("out", out.data(), expected.data(), count, 1e-6);
}

int main(int argc, char **argv)
{
    check_usage(argc, argv, 0, "lesson-cpp");
    std::cout << "In C++:\n";
    source kernel_file = read_source("scale.cl");
    int exit_status = EXIT_FAILURE;

    /* 6. One place catches the failure of any call. */
    try {
        exit_status = verdict(run(kernel_file.text));
    } catch (const cl::BuildError &error) {
        report_error(__FILE__, __LINE__, error.what(), error.err());
        for (const auto &[device, log] : error.getBuildLog())
            print_build_log(log.c_str(), kernel_file);
    } catch (const cl::Error &error) {
        report_error(__FILE__, __LINE__, error.what(), error.err());
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
    }
    free_source(kernel_file);
    return exit_status;
}
