#define _XOPEN_SOURCE 700
#include "tutor.h"

#include <errno.h>
#include <unistd.h>

/* OpenCL C 1.2 has no global variables, and a counter in a buffer would have to
 * be passed to each of the reader's functions. printf works anywhere, so the
 * first work-item prints this line at each barrier, and the host counts them.
 */
#define MARK "The checker counts this barrier."

/* It fences both kinds of memory, as rusticl needs flags that are constant. */
static const char prelude[] =
    "void checker_barrier(cl_mem_fence_flags flags)\n"
    "{\n"
    "    if (get_local_id(0) == 0 && get_local_id(1) == 0)\n"
    "        printf(\"\\n" MARK "\\n\");\n"
    "    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "}\n"
    "#undef barrier\n"
    "#define barrier checker_barrier\n"
    "#line 1\n";

cl_kernel counting_kernel(const char *name, const char *options)
{
    return answer_kernel_after(prelude, name, options);
}

void set_counted_arguments(cl_kernel kernel, struct argument *list,
                           size_t count)
{
    cl_uint parameters;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof parameters,
                             &parameters, NULL));
    cl_mem passed;
    if (parameters == count + 1) {
        passed = inout_buffer("passed", UINTS, (cl_uint[]){0}, 1);
        list[count++] = (struct argument){sizeof(cl_mem), &passed};
    }
    set_arguments(kernel, list, count);
}

static void send_output_to(int descriptor)
{
    if (fflush(stdout) != 0 || dup2(descriptor, STDOUT_FILENO) < 0)
        die("Can't redirect the kernel's output: %s", strerror(errno));
}

size_t count_barriers(cl_kernel kernel, size_t group_width, size_t group_height)
{
    FILE *printed = tmpfile();
    int usual = dup(STDOUT_FILENO);
    if (!printed || usual < 0)
        die("Can't make a file for the kernel's output: %s", strerror(errno));
    send_output_to(fileno(printed));
    run_kernel_2d(kernel, group_width, group_height, group_width, group_height);
    send_output_to(usual);
    close(usual);

    size_t count = 0;
    char line[sizeof MARK + 1];
    rewind(printed);
    while (fgets(line, sizeof line, printed))
        count += strcmp(line, MARK "\n") == 0;
    fclose(printed);
    return count;
}
