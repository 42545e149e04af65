#include "error_hints.h"

/* Each entry: calls, number, {cause, fix, lesson}. The first match wins, so a
 * call's own hint stands before that of its family. */
const struct error_hint error_hints[] = {
    /* Platforms, devices and queries */
    {"clGetPlatformIDs",
     -30,
     {"A list needs a length above 0, and the list and the count cannot both "
      "be NULL.",
      "ask for the count with (0, NULL, &count), then for the list.", 2}},
    {"clGetDeviceIDs",
     -30,
     {"A list needs a length above 0, and the list and the count cannot both "
      "be NULL.",
      "ask for the count first, then for a list of that length.", 3}},
    {"clGetPlatformInfo",
     -30,
     {"The space for the answer is too small, or the platform does not know "
      "the query.",
      "ask for the size first, then allocate that much.", 2}},
    {"clGetDeviceInfo",
     -30,
     {"The variable is too small for the answer, or the query is newer than "
      "the driver.",
      "use the query's exact type. For a string or list, ask for the size "
      "first.",
      3}},
    {"clGetProgramBuildInfo",
     -30,
     {"The log is longer than the space for it, so none of it was copied.",
      "ask for the log's size first, then allocate that much.", 5}},
    {"clGetProgramInfo",
     -30,
     {"The space for the answer is too small. CL_PROGRAM_NUM_KERNELS is a "
      "size_t, and CL_PROGRAM_BINARIES is an array of pointers, one for each "
      "device.",
      "pass the size of that variable or array, not the size of a binary.",
      21}},
    {"clGetKernelWorkGroupInfo",
     -30,
     {"The variable is too small for the answer, as an int is for a size_t.",
      "read group sizes into a size_t, and memory sizes into a cl_ulong.", 13}},
    {"clGetKernelSubGroupInfo",
     -30,
     {"The query needs a local size as its input, or the variable is too small "
      "for the answer.",
      "pass the array of local sizes and its size in bytes, and read the "
      "answer into a size_t.",
      23}},
    {"clGetEventProfilingInfo",
     -30,
     {"The variable is too small for a time, or the query is not about times.",
      "read a CL_PROFILING_COMMAND_ query into a cl_ulong.", 17}},
    {"clGet*Info",
     -30,
     {"The space for the answer is too small, or this call does not know the "
      "query.",
      "check the query's name and type, or ask for the size first.", 3}},
    {"clGetKernelWorkGroupInfo",
     -33,
     {"The device is not one of the kernel's, or is NULL while there are "
      "several.",
      "pass the device that the program was built for.", 13}},
    {"clGetKernelSubGroupInfo",
     -59,
     {"The device has no sub-groups.",
      "check that CL_DEVICE_MAX_NUM_SUB_GROUPS is above 0 first.", 23}},
    {"clCreateSubDevices",
     -30,
     {"The device cannot be split this way, or the list is too short for the "
      "parts.",
      "check CL_DEVICE_PARTITION_PROPERTIES, and ask for the count first.",
      11}},

    /* Contexts and queues */
    {"clCreateContextFromType",
     -1,
     {"This platform has no device of that type. The call looks at one "
      "platform only.",
      "name each platform in turn with CL_CONTEXT_PLATFORM, or accept any "
      "type.",
      4}},
    {"clCreateContext*",
     -32,
     {"The properties name no valid platform, and the loader did not choose "
      "one.",
      "pass {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0}.", 4}},
    {"clCreateContext",
     -33,
     {"A device handle is not valid. To a driver, neither is one from another "
      "platform.",
      "use devices from clGetDeviceIDs, and create one context for each "
      "platform.",
      11}},
    {"clCreateContext",
     -30,
     {"The device list is empty, or there is user data but no callback.",
      "pass a count of 1 and the address of the device.", 4}},
    {"clCreateCommandQueue*",
     -33,
     {"The device is not one of this context's devices.",
      "pass the device that the context was created with.", 4}},
    {"clCreateCommandQueue",
     -30,
     {"The properties hold a bit that is not a queue flag.",
      "pass 0, or CL_QUEUE_ flags joined with a bitwise or.", 4}},
    {"clCreateCommandQueueWithProperties",
     -30,
     {"This call takes a list of names and values, not bare flags.",
      "pass {CL_QUEUE_PROPERTIES, flags, 0}, or NULL.", 22}},
    {"clCreate*",
     -34,
     {"The context was never created, or is already released.",
      "check the status where the context is created.", 4}},

    /* Programs and kernels */
    {"clCreateProgramWithSource",
     -30,
     {"The count is 0 or a string is NULL, as when the file was not read.",
      "check that the file was found, and pass the address of the pointer.",
      5}},
    {"clBuildProgram",
     -11,
     {"The kernel does not compile. Besides typing slips, look for host C such "
      "as sqrtf, double on a device without it, or source with no final zero.",
      "fix the first error in the build log.", 5}},
    {"clBuildProgram",
     -30,
     {"The device count and the device list disagree.",
      "pass 1 and the device's address, or 0 and NULL for every device.", 5}},
    {"clBuildProgram",
     -33,
     {"The device is not part of the program's context.",
      "create and build a program in each context.", 11}},
    {"clBuildProgram clCompileProgram",
     -59,
     {"The program still has kernels, is being built, or has no source to "
      "compile.",
      "release its kernels first, or create a new program.", 5}},
    {"clCompileProgram",
     -30,
     {"The number of devices or headers disagrees with its list.",
      "give each header both a program and a name, or pass 0 and NULLs.", 21}},
    {"clLinkProgram",
     -30,
     {"There are no inputs, or the number of inputs or devices disagrees with "
      "its list.",
      "pass an array of the compiled programs, and their number.", 21}},
    {"clLinkProgram",
     -59,
     {"An input is not a compiled object for this device. It was never "
      "compiled, or clBuildProgram has linked it already.",
      "call clCompileProgram on every input first, and check each status.",
      21}},
    {"clCreateProgramWithBinary",
     -30,
     {"A binary is NULL or has length 0, or the device list is empty.",
      "check that the file was read, and pass one binary for each device.",
      21}},
    {"clCreateProgramWithIL",
     -30,
     {"The bytes are not a module that the driver can read.",
      "read the file in binary mode, and compare its version with "
      "CL_DEVICE_IL_VERSION.",
      24}},
    {"clCreateProgramWithIL",
     -59,
     {"No device in the context takes an intermediate language.",
      "look for SPIR-V in CL_DEVICE_IL_VERSION, and fall back on source.", 24}},
    {"clCreateKernel*",
     -45,
     {"The program is not built. One made from a binary needs building too.",
      "call clBuildProgram first, and check its status.", 6}},
    {"clCreateKernelsInProgram",
     -30,
     {"The array is too short for the program's kernels.",
      "ask for the count first, then allocate that many.", 6}},

    /* Arguments and launches */
    {"clSetKernelArg",
     -38,
     {"This parameter takes a buffer or image, and the value is not a live "
      "cl_mem. The specification asks for this code, but PoCL may crash "
      "instead.",
      "pass `&buffer`, not the handle itself or a pointer to your data.", 7}},
    {"clSetKernelArg",
     -49,
     {"The kernel has no parameter at this index. They count from 0.",
      "count the parameters in the .cl file, and check which kernel this is.",
      7}},
    {"clSetKernelArg",
     -51,
     {"The size differs from the parameter's, as with a size_t for an int. "
      "Local memory needs a size above 0.",
      "use the matching cl_ type, and sizeof(cl_mem) for any buffer.", 8}},
    {"clEnqueueNDRangeKernel",
     -54,
     {"The local size must divide the global size and fit the kernel's limit.",
      "round the global size up, and guard the kernel with `if (i < n)`.", 13}},
    {"clEnqueueTask",
     -54,
     {"A task is one work-item, and this kernel requires a larger group.",
      "use clEnqueueNDRangeKernel with the kernel's reqd_work_group_size.", 6}},
    {"clEnqueueNDRangeKernel clEnqueueTask",
     -5,
     {"The group needs more local memory or registers than the device has. On "
      "NVIDIA, an earlier kernel may have gone outside a buffer.",
      "use smaller groups and arrays, and check CL_DEVICE_LOCAL_MEM_SIZE.",
      15}},
    {"clEnqueueNDRangeKernel clEnqueueTask",
     -4,
     {"The kernel's buffers do not fit on the device together. Many drivers "
      "find out only at first use.",
      "work in pieces, and release the buffers that you no longer need.", 9}},
    {"clEnqueueNDRangeKernel clEnqueueTask",
     -34,
     {"The queue, the kernel and the events are not all from one context.",
      "build the program and create the kernel in the queue's context.", 11}},
    {"clEnqueueNDRangeKernel clEnqueueTask",
     -45,
     {"The kernel's program was not built for this queue's device.",
      "pass that device to clBuildProgram as well.", 11}},
    {"clEnqueueNDRangeKernel",
     -59,
     {"The kernel uses shared virtual memory of a kind that the device lacks.",
      "check CL_DEVICE_SVM_CAPABILITIES first.", 22}},

    /* A kernel's bad access, which shows at the next call that waits */
    {"clFinish clWaitForEvents clEnqueueRead* clEnqueueMap*",
     -5,
     {"An earlier kernel probably went outside a buffer. NVIDIA reports that "
      "at a later call, such as this one.",
      "check the kernel's indexes, and run the program under Oclgrind.", 20}},
    {"clFinish clFlush clEnqueueRead*",
     -36,
     {"On NVIDIA, an earlier kernel probably went outside a buffer. Otherwise "
      "the queue was never created, or is already released.",
      "check the kernel's indexes, and run the program under Oclgrind.", 20}},

    /* Buffers */
    {"clCreateBuffer*",
     -30,
     {"The flags conflict, as CL_MEM_READ_ONLY does with CL_MEM_WRITE_ONLY, or "
      "CL_MEM_USE_HOST_PTR with CL_MEM_COPY_HOST_PTR.",
      "choose one flag of each kind. The flags come before the size.", 9}},
    {"clEnqueueReadBuffer clEnqueueWriteBuffer",
     -30,
     {"The offset plus the size passes the end of the buffer, or the pointer "
      "is NULL.",
      "count in bytes, both here and in clCreateBuffer.", 9}},
    {"clEnqueueReadBuffer*",
     -59,
     {"The buffer's flags forbid the host to read it.",
      "create it without CL_MEM_HOST_WRITE_ONLY or CL_MEM_HOST_NO_ACCESS.", 9}},
    {"clEnqueueWriteBuffer*",
     -59,
     {"The buffer's flags forbid the host to write it.",
      "create it without CL_MEM_HOST_READ_ONLY or CL_MEM_HOST_NO_ACCESS.", 9}},
    {"clEnqueue*Buffer",
     -34,
     {"The buffer or an event belongs to another context than the queue.",
      "give each context its own buffers, and move data through the host.",
      11}},
    {"clEnqueueCopyBuffer",
     -30,
     {"An offset plus the size passes the end of one of the buffers.",
      "count in bytes, and check both buffers' sizes.", 9}},
    {"clEnqueueFillBuffer",
     -30,
     {"The pattern's size must be a power of two up to 128 that divides the "
      "offset and the size, and the range must fit the buffer.",
      "pass the size of one element for the pattern, and count in bytes.", 9}},
    {"clEnqueueReadBufferRect clEnqueueWriteBufferRect clEnqueueCopyBufferRect",
     -30,
     {"The region has a 0 in it or leaves the buffer, or a pitch is too small.",
      "give widths and pitches in bytes, and a depth of 1 for two dimensions.",
      18}},
    {"clCreateSubBuffer",
     -30,
     {"The region leaves the parent, or the flags ask for more than the parent "
      "allows or mention a host pointer.",
      "give the origin and size in bytes, and pass 0 to inherit the flags.",
      18}},
    {"clCreateSubBuffer",
     -38,
     {"The parent is not a live buffer, or is itself a sub-buffer.",
      "cut every sub-buffer from the original buffer.", 18}},
    {"clCreateSubBuffer",
     -61,
     {"The region's size is 0.", "leave out an empty part.", 18}},
    {"clEnqueueMapBuffer",
     -30,
     {"The range is empty or leaves the buffer, or the map flags conflict.",
      "count in bytes, and use CL_MAP_WRITE_INVALIDATE_REGION only on its own.",
      18}},
    {"clEnqueueMapBuffer",
     -59,
     {"The buffer's CL_MEM_HOST_ flag forbids this access, or the range is "
      "already mapped for writing.",
      "match the map flags to the buffer's, and unmap before mapping again.",
      18}},
    {"clEnqueueUnmapMemObject",
     -30,
     {"The pointer is not one that mapping this object returned.",
      "keep the pointer unchanged, and unmap it once.", 18}},

    /* Images */
    {"clCreateImage*",
     -59,
     {"PoCL returns this for a format or a size that it lacks, where the "
      "specification has -10 and -40. By the specification, it means that no "
      "device in the context supports images.",
      "ask clGetSupportedImageFormats, keep within CL_DEVICE_IMAGE2D_MAX_WIDTH "
      "and its fellows, and check CL_DEVICE_IMAGE_SUPPORT.",
      19}},
    {"clCreateSampler*",
     -59,
     {"No device in the context supports images.",
      "check CL_DEVICE_IMAGE_SUPPORT first.", 19}},
    {"clCreateImage*",
     -30,
     {"The flags conflict. PoCL also returns this when the description's "
      "image_type is not set.",
      "choose one access flag, and set image_type to CL_MEM_OBJECT_IMAGE2D or "
      "one of its fellows.",
      19}},
    {"clCreateImage*",
     -37,
     {"The pixels and the flags disagree.",
      "pass CL_MEM_COPY_HOST_PTR with the pixels, or neither.", 19}},
    {"clEnqueueReadImage clEnqueueWriteImage",
     -30,
     {"The region has a 0 in it or leaves the image, or a two-dimensional "
      "image was given a slice pitch.",
      "count in pixels: origin {0, 0, 0} and region {width, height, 1}. Pass 0 "
      "for both pitches.",
      19}},
    {"clEnqueueReadImage clEnqueueWriteImage",
     -38,
     {"The handle is a buffer, or an image that was never created or is "
      "already released.",
      "pass a live handle from clCreateImage.", 19}},
    {"clEnqueueReadImage clEnqueueWriteImage",
     -59,
     {"The image's CL_MEM_HOST_ flag forbids this access, or the queue's "
      "device has no images.",
      "create the image without that flag, and check CL_DEVICE_IMAGE_SUPPORT.",
      19}},
    {"clCreateSampler*",
     -30,
     {"A mode is a kernel's CLK_ constant and not the host's CL_ one, or the "
      "modes do not go together. Repeating needs normalised coordinates.",
      "use CL_ADDRESS_CLAMP_TO_EDGE and CL_FILTER_NEAREST, with coordinates in "
      "pixels.",
      19}},

    /* Events */
    {"clGetEventProfilingInfo",
     -7,
     {"The queue does not record times, or the command has not finished.",
      "create the queue with CL_QUEUE_PROFILING_ENABLE, and wait for the "
      "event.",
      17}},
    {"clWaitForEvents",
     -30,
     {"The list of events is empty.",
      "skip the call when there is nothing to wait for.", 17}},
    {"clWaitForEvents",
     -34,
     {"The events belong to different contexts.",
      "wait for each context's events in a call of their own.", 11}},
    {"clSetUserEventStatus",
     -30,
     {"A user event can only complete or fail.",
      "pass CL_COMPLETE, or a negative number.", 17}},
    {"clSetUserEventStatus",
     -58,
     {"The event is not a live user event. Only the driver sets a command's "
      "status.",
      "pass an event from clCreateUserEvent, and release it afterwards.", 17}},
    {"clSetUserEventStatus",
     -59,
     {"This user event already has its status.",
      "create a new user event each time.", 17}},
    {"clSetEventCallback",
     -30,
     {"The callback is NULL, or that status cannot have one.",
      "pass a function and CL_COMPLETE.", 17}},

    /* Shared virtual memory */
    {"clSetKernelArgSVMPointer clSetKernelExecInfo clEnqueueSVM*",
     -59,
     {"The device lacks shared virtual memory, or this kind of it.",
      "check CL_DEVICE_SVM_CAPABILITIES first.", 22}},
    {"clSetKernelArgSVMPointer",
     -50,
     {"The value is not a pointer into shared virtual memory.",
      "pass the pointer from clSVMAlloc itself, with no `&`.", 22}},
    {"clEnqueueSVMMap",
     -30,
     {"The pointer is NULL, the size is 0, or the map flags are wrong.",
      "check the result of clSVMAlloc, which fails by returning NULL.", 22}},
    {"clEnqueueSVMUnmap",
     -30,
     {"The pointer is NULL.",
      "pass the pointer that you gave to clEnqueueSVMMap.", 22}},
    {"clSetKernelExecInfo",
     -30,
     {"The size does not suit the setting, or the setting is unknown.",
      "for CL_KERNEL_EXEC_INFO_SVM_PTRS, pass an array of pointers and its "
      "size in bytes.",
      22}},

    /* Releases */
    {"clReleaseMemObject",
     -38,
     {"The buffer was never created, or is already released.",
      "release each object once, and skip handles that are NULL.", 10}},
    {"clReleaseEvent",
     -58,
     {"The event was never filled in, or is already released.",
      "start events as NULL, and release only those that a call returned.",
      17}},
    {"clReleaseContext",
     -34,
     {"The context was never created, or is already released.",
      "match each create or retain with one release.", 10}},
    {"clReleaseCommandQueue",
     -36,
     {"The queue was never created, or is already released.",
      "match each create or retain with one release.", 10}},

    /* The kernel library, whose launchers check sizes before OpenCL does */
    {"buffer_holds transpose_enqueue sgemm_enqueue",
     -61,
     {"A launcher of the kernel library was given a buffer that is too small "
      "for the sizes.",
      "count elements for the launcher, and bytes for clCreateBuffer.", 26}},
    {"transpose_enqueue",
     -8,
     {"The input and the output are the same buffer.",
      "give the output a buffer of its own.", 26}},
    {"transpose_enqueue",
     -63,
     {"The matrix has more tiles than one launch can take.",
      "transpose it in parts.", 26}},
    {"histogram_enqueue sort_enqueue",
     -30,
     {"The count is more than a cl_uint holds, as a negative int becomes.",
      "print the count, and work in parts if it is right.", 29}},
    {"sgemm_enqueue",
     -30,
     {"C is the same buffer as A or B, or a size is beyond the limits in "
      "`sgemm.h`.",
      "give C a buffer of its own, and print m, n and k.", 30}},
    {"sgemm_create_tiled",
     -54,
     {"The tiling's sizes do not divide each other as the kernel needs, or are "
      "too large for the device.",
      "call sgemm_create, which chooses a tiling that fits.", 31}},
};

const size_t error_hint_count = sizeof error_hints / sizeof error_hints[0];

/* Advice for numbers that are not in the table. */
enum { NVIDIA_BAD_ACCESS = -9999 };
static const struct advice bad_access = {
    "NVIDIA's driver returns this after a kernel has used memory that is not "
    "its own. The fault lies in an earlier launch, not in this call.",
    "check the kernel's indexes, and run the program under Oclgrind.", 20};
static const struct advice not_an_error = {
    "OpenCL's errors are negative, so this value is probably not a status.",
    "check that the call was given the status variable's address.", 10};
static const struct advice vendor_code = {
    "This code is not part of core OpenCL. It comes from an extension or from "
    "the driver itself.",
    "look for the number in CL/cl_ext.h and in the driver's manual.", 10};

const struct advice *find_advice(const char *call, int number)
{
    for (size_t i = 0; i < error_hint_count; i++) {
        const struct error_hint *hint = &error_hints[i];
        if (hint->number == number && calls_include(hint->calls, call))
            return &hint->advice;
    }

    const struct error_code *code = find_error_code(number);
    if (code)
        return &code->advice;
    if (number == NVIDIA_BAD_ACCESS)
        return &bad_access;
    return number > 0 ? &not_an_error : &vendor_code;
}
