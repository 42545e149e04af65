/* OpenCL's error codes. Each entry: number, name, meaning,
 * {cause, fix, lesson}, and the calls that return it. */
const struct error_code error_codes[] = {
    {0,
     "CL_SUCCESS",
     "The call worked.",
     {"Nothing is wrong so far. For an enqueue call it means only that the "
      "command is in the queue.",
      "check the calls that wait for the command, and check the result itself.",
      10},
     ANY_CALL},
    {-1,
     "CL_DEVICE_NOT_FOUND",
     "The platform has no device of the type asked for.",
     {"The program insists on a GPU and this platform has none. PoCL also "
      "hides its device when POCL_CACHE_DIR is not a folder it can write to.",
      "ask every platform for CL_DEVICE_TYPE_ALL, unset POCL_CACHE_DIR, and "
      "run `make doctor`.",
      3},
     "clCreateContextFromType clGetDeviceIDs"},
    {-2,
     "CL_DEVICE_NOT_AVAILABLE",
     "The device exists but cannot be used now.",
     {"Another program has it to itself, or its driver has failed or does not "
      "support this hardware.",
      "check CL_DEVICE_AVAILABLE, or pick another device with OPENCL_DEVICE.",
      4},
     "clCreateContext clCreateContextFromType"},
    {-3,
     "CL_COMPILER_NOT_AVAILABLE",
     "The device has no compiler for kernel source.",
     {"Some embedded drivers take only binaries, or the driver is partly "
      "installed.",
      "check CL_DEVICE_COMPILER_AVAILABLE, and run `make doctor`.", 5},
     "clBuildProgram clCompileProgram clSetProgramSpecializationConstant"},
    {-4,
     "CL_MEM_OBJECT_ALLOCATION_FAILURE",
     "There is no memory for a buffer or image.",
     {"The device is full. Many drivers allocate at first use, so the call "
      "that fails may not be the one that created the buffer.",
      "release unused buffers, and keep the total under "
      "CL_DEVICE_GLOBAL_MEM_SIZE.",
      9},
     "clCreateBuffer clCreateBufferWithProperties clCreateImage "
     "clCreateImageWithProperties clCreatePipe clCreateSubBuffer "
     "clEnqueueCopy* clEnqueueFillBuffer clEnqueueFillImage clEnqueueMapBuffer "
     "clEnqueueMapImage clEnqueueMigrateMemObjects clEnqueueNDRangeKernel "
     "clEnqueueNativeKernel clEnqueueRead* clEnqueueTask clEnqueueWrite*"},
    {-5,
     "CL_OUT_OF_RESOURCES",
     "The device lacks something that the call needs.",
     {"A kernel needs too much local or private memory. On NVIDIA it can also "
      "mean that an earlier kernel went outside a buffer.",
      "use smaller work-groups, and run `make inspect PROGRAM=PATH`.", 20},
     ANY_CALL},
    {-6,
     "CL_OUT_OF_HOST_MEMORY",
     "The driver could not allocate memory on the host.",
     {"A size is far larger than intended, or a loop creates objects and never "
      "releases them.",
      "print the sizes, and release every object, events included.", 10},
     ANY_CALL},
    {-7,
     "CL_PROFILING_INFO_NOT_AVAILABLE",
     "The event has no timings.",
     {"The queue was created without profiling, the command has not finished, "
      "or this is a user event.",
      "create the queue with CL_QUEUE_PROFILING_ENABLE, and wait for the event "
      "first.",
      17},
     "clGetEventProfilingInfo"},
    {-8,
     "CL_MEM_COPY_OVERLAP",
     "The source and destination of a copy overlap.",
     {"Both ranges lie in one buffer or image, or in sub-buffers that share "
      "bytes.",
      "copy through a second buffer.", 9},
     "clEnqueueCopyBuffer clEnqueueCopyBufferRect clEnqueueCopyImage "
     "clEnqueueSVMMemcpy"},
    {-9,
     "CL_IMAGE_FORMAT_MISMATCH",
     "The two images have different formats.",
     {"An image copy cannot change the channel order or the channel type.",
      "give both images one format, or convert in a kernel.", 19},
     "clEnqueueCopyImage"},
    {-10,
     "CL_IMAGE_FORMAT_NOT_SUPPORTED",
     "The device does not support this image format.",
     {"Devices need support only a few formats, and three-channel CL_RGB is "
      "not among them.",
      "use CL_RGBA with CL_UNORM_INT8, or ask clGetSupportedImageFormats.", 19},
     "clCreateImage clCreateImageWithProperties clEnqueueCopyBufferToImage "
     "clEnqueueCopyImage clEnqueueCopyImageToBuffer clEnqueueFillImage "
     "clEnqueueMapImage clEnqueueNDRangeKernel clEnqueueReadImage "
     "clEnqueueTask clEnqueueWriteImage"},
    {-11,
     "CL_BUILD_PROGRAM_FAILURE",
     "The kernel source did not build.",
     {"The source has an error, or uses something that the device lacks.",
      "read the build log, and fix its first error.", 5},
     "clBuildProgram"},
    {-12,
     "CL_MAP_FAILURE",
     "The region could not be mapped into host memory.",
     {"The driver has no room on the host for a region this large.",
      "map a smaller region, and unmap those that you have finished with.", 18},
     "clEnqueueMapBuffer clEnqueueMapImage"},
    {-13,
     "CL_MISALIGNED_SUB_BUFFER_OFFSET",
     "A sub-buffer starts at an offset that the device cannot use.",
     {"Its origin must be a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which "
      "is given in bits.",
      "divide that value by 8, and round the origin to a multiple of the "
      "result.",
      18},
     "clCreateSubBuffer clEnqueueCopyBuffer clEnqueueCopyBufferRect "
     "clEnqueueCopyBufferToImage clEnqueueCopyImageToBuffer "
     "clEnqueueFillBuffer clEnqueueMapBuffer clEnqueueNDRangeKernel "
     "clEnqueueReadBuffer clEnqueueReadBufferRect clEnqueueTask "
     "clEnqueueWriteBuffer clEnqueueWriteBufferRect"},
    {-14,
     "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
     "A command that this call waited for has failed.",
     {"An earlier command ended in an error, or a user event was given a "
      "negative status.",
      "read each event's CL_EVENT_COMMAND_EXECUTION_STATUS to find the "
      "negative one.",
      17},
     "clEnqueueMapBuffer clEnqueueMapImage clEnqueueRead* clEnqueueSVMMap "
     "clEnqueueSVMMemcpy clEnqueueWrite* clWaitForEvents"},
    {-15,
     "CL_COMPILE_PROGRAM_FAILURE",
     "The source did not compile.",
     {"The source has an error, or includes a header that the compiler was not "
      "given.",
      "read the build log, and fix its first error.", 21},
     "clCompileProgram"},
    {-16,
     "CL_LINKER_NOT_AVAILABLE",
     "The device has no linker.",
     {"Only an embedded device may lack a linker, and then it has no compiler "
      "either, so clBuildProgram can't build from source.",
      "build with its maker's tools, and load the result with "
      "clCreateProgramWithBinary.",
      21},
     "clLinkProgram"},
    {-17,
     "CL_LINK_PROGRAM_FAILURE",
     "The compiled programs did not link.",
     {"A function is defined in none of the inputs, or in two. Some drivers "
      "cannot link at all.",
      "pass every compiled part once, and read the log if a program came back.",
      21},
     "clLinkProgram"},
    {-18,
     "CL_DEVICE_PARTITION_FAILED",
     "The device could not be split.",
     {"It supports this way of splitting, but cannot be divided any further.",
      "ask for fewer parts, or split the parent device.", 11},
     "clCreateSubDevices"},
    {-19,
     "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
     "The kernel carries no description of its arguments.",
     {"The program came from a binary, or was built without the option that "
      "keeps them.",
      "build from source with `-cl-kernel-arg-info`.", 6},
     "clGetKernelArgInfo"},
    {-30,
     "CL_INVALID_VALUE",
     "One of the arguments is not allowed.",
     {"A size or offset is out of range, a pointer is NULL, or two flags "
      "conflict.",
      "check each argument in turn. Sizes and offsets are nearly always in "
      "bytes.",
      10},
     "clBuildProgram clCompileProgram clCreateBuffer "
     "clCreateBufferWithProperties clCreateCommandQueue "
     "clCreateCommandQueueWithProperties clCreateContext "
     "clCreateContextFromType clCreateImage clCreateImageWithProperties "
     "clCreateKernel clCreateKernelsInProgram clCreatePipe clCreateProgram* "
     "clCreateSampler clCreateSamplerWithProperties clCreateSubBuffer "
     "clCreateSubDevices clEnqueueCopy* clEnqueueFillBuffer clEnqueueFillImage "
     "clEnqueueMapBuffer clEnqueueMapImage clEnqueueMigrateMemObjects "
     "clEnqueueNativeKernel clEnqueueRead* clEnqueueSVM* "
     "clEnqueueUnmapMemObject clEnqueueWrite* clGet*Info "
     "clGetDeviceAndHostTimer clGetDeviceIDs clGetHostTimer clGetPlatformIDs "
     "clGetSupportedImageFormats clLinkProgram clSetContextDestructorCallback "
     "clSetEventCallback clSetKernelExecInfo clSetMemObjectDestructorCallback "
     "clSetProgramReleaseCallback clSetProgramSpecializationConstant "
     "clSetUserEventStatus clWaitForEvents"},
    {-31,
     "CL_INVALID_DEVICE_TYPE",
     "The device type is not one that OpenCL knows.",
     {"The type is 0, or the arguments are in the wrong order.",
      "pass a CL_DEVICE_TYPE_ constant, such as CL_DEVICE_TYPE_ALL.", 3},
     "clCreateContextFromType clGetDeviceIDs"},
    {-32,
     "CL_INVALID_PLATFORM",
     "The platform handle is not valid.",
     {"It is NULL or was never filled in. With a loader, NULL need not mean a "
      "default platform.",
      "pass a platform from clGetPlatformIDs.", 2},
     "clCreateContext clCreateContextFromType clGetDeviceIDs clGetPlatformInfo "
     "clUnloadPlatformCompiler"},
    {-33,
     "CL_INVALID_DEVICE",
     "The device is not valid here.",
     {"The handle was never filled in, or the device is not part of this "
      "context or program.",
      "use the device that the context was created with.", 4},
     "clBuildProgram clCompileProgram clCreateCommandQueue "
     "clCreateCommandQueueWithProperties clCreateContext "
     "clCreateProgramWithBinary clCreateProgramWithBuiltInKernels "
     "clCreateSubDevices clGetDeviceAndHostTimer clGetDeviceInfo "
     "clGetHostTimer clGetKernelSubGroupInfo clGetKernelWorkGroupInfo "
     "clGetProgramBuildInfo clLinkProgram clReleaseDevice clRetainDevice "
     "clSetDefaultDeviceCommandQueue"},
    {-34,
     "CL_INVALID_CONTEXT",
     "The context is not valid, or the objects belong to different contexts.",
     {"A queue, kernel, buffer or event comes from another context, or the "
      "context was never created.",
      "create everything that one call uses from the same context.", 11},
     "clCompileProgram clCreateBuffer clCreateBufferWithProperties "
     "clCreateCommandQueue clCreateCommandQueueWithProperties clCreateImage "
     "clCreateImageWithProperties clCreatePipe clCreateProgram* "
     "clCreateSampler clCreateSamplerWithProperties clCreateUserEvent "
     "clEnqueue* clGetContextInfo clGetSupportedImageFormats clLinkProgram "
     "clReleaseContext clRetainContext clSetContextDestructorCallback "
     "clSetDefaultDeviceCommandQueue clSetKernelArg clWaitForEvents"},
    {-35,
     "CL_INVALID_QUEUE_PROPERTIES",
     "The device does not support these queue properties.",
     {"Out-of-order execution is optional, and this device may lack it.",
      "check CL_DEVICE_QUEUE_PROPERTIES, and fall back on an in-order queue.",
      17},
     "clCreateCommandQueue clCreateCommandQueueWithProperties"},
    {-36,
     "CL_INVALID_COMMAND_QUEUE",
     "The queue is not valid.",
     {"It was never created, or is already released. On NVIDIA it can also "
      "mean that an earlier kernel went outside a buffer.",
      "check the status from creating the queue, then run `make inspect "
      "PROGRAM=PATH`.",
      4},
     "clEnqueue* clFinish clFlush clGetCommandQueueInfo clReleaseCommandQueue "
     "clRetainCommandQueue clSetDefaultDeviceCommandQueue"},
    {-37,
     "CL_INVALID_HOST_PTR",
     "The host pointer and the flags disagree.",
     {"A pointer needs CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, and each "
      "of those flags needs a pointer.",
      "pass both the flag and the pointer, or neither.", 9},
     "clCreateBuffer clCreateBufferWithProperties clCreateImage "
     "clCreateImageWithProperties"},
    {-38,
     "CL_INVALID_MEM_OBJECT",
     "The buffer or image handle is not valid.",
     {"Its creation failed earlier and nobody checked, or it is already "
      "released.",
      "check the status where it is created, and release it only after its "
      "last use.",
      10},
     "clCreateSubBuffer clEnqueueCopy* clEnqueueFillBuffer clEnqueueFillImage "
     "clEnqueueMapBuffer clEnqueueMapImage clEnqueueMigrateMemObjects "
     "clEnqueueNativeKernel clEnqueueRead* clEnqueueUnmapMemObject "
     "clEnqueueWrite* clGetImageInfo clGetMemObjectInfo clGetPipeInfo "
     "clReleaseMemObject clRetainMemObject clSetKernelArg "
     "clSetMemObjectDestructorCallback"},
    {-39,
     "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
     "The image format makes no sense.",
     {"It is NULL, or its channel order and channel type do not go together.",
      "set both fields of the cl_image_format, such as CL_RGBA and "
      "CL_UNORM_INT8.",
      19},
     "clCreateImage clCreateImageWithProperties"},
    {-40,
     "CL_INVALID_IMAGE_SIZE",
     "The device does not support an image of this size.",
     {"The width, height or depth is 0, or beyond the device's limit.",
      "check CL_DEVICE_IMAGE2D_MAX_WIDTH and the other size limits, and work "
      "in tiles.",
      19},
     "clCreateImage clCreateImageWithProperties clEnqueueCopyBufferToImage "
     "clEnqueueCopyImage clEnqueueCopyImageToBuffer clEnqueueFillImage "
     "clEnqueueMapImage clEnqueueNDRangeKernel clEnqueueReadImage "
     "clEnqueueTask clEnqueueWriteImage"},
    {-41,
     "CL_INVALID_SAMPLER",
     "The sampler handle is not valid.",
     {"Its creation failed, it is already released, or a sampler_t argument "
      "was given something else.",
      "pass the address of a cl_sampler from clCreateSampler.", 19},
     "clGetSamplerInfo clReleaseSampler clRetainSampler clSetKernelArg"},
    {-42,
     "CL_INVALID_BINARY",
     "The device cannot use this program binary.",
     {"It is damaged, or was made for another device or driver version.",
      "discard it, and build from source again.", 21},
     "clBuildProgram clCreateProgramWithBinary"},
    {-43,
     "CL_INVALID_BUILD_OPTIONS",
     "The build options are not valid.",
     {"An option is misspelt or belongs to a host compiler, as `-O3` does.",
      "keep to `-D`, `-I`, `-w`, `-Werror` and the `-cl-` options.", 5},
     "clBuildProgram"},
    {-44,
     "CL_INVALID_PROGRAM",
     "The program handle is not valid.",
     {"Its creation failed earlier and nobody checked, or it is already "
      "released.",
      "check the status where the program is created.", 5},
     "clBuildProgram clCompileProgram clCreateKernel clCreateKernelsInProgram "
     "clGetProgramBuildInfo clGetProgramInfo clLinkProgram clReleaseProgram "
     "clRetainProgram clSetProgramReleaseCallback "
     "clSetProgramSpecializationConstant"},
    {-45,
     "CL_INVALID_PROGRAM_EXECUTABLE",
     "The program has not been built for this device.",
     {"clBuildProgram was not called, failed, or was given another device.",
      "build the program for this device, and check the status.", 5},
     "clCreateKernel clCreateKernelsInProgram clEnqueueNDRangeKernel "
     "clEnqueueTask clGetProgramInfo"},
    {-46,
     "CL_INVALID_KERNEL_NAME",
     "The program has no kernel of that name.",
     {"The name is misspelt, or the function is not marked as a kernel.",
      "compare the name with the .cl file, letter case included.", 6},
     "clCreateKernel"},
    {-47,
     "CL_INVALID_KERNEL_DEFINITION",
     "The kernel differs between the program's devices.",
     {"Conditional compilation gave it different parameters on different "
      "devices.",
      "keep its parameters the same, or build one program for each device.", 6},
     "clCreateKernel"},
    {-48,
     "CL_INVALID_KERNEL",
     "The kernel handle is not valid.",
     {"clCreateKernel failed earlier and nobody checked, or the kernel is "
      "already released.",
      "check the status where the kernel is created.", 6},
     "clCloneKernel clEnqueueNDRangeKernel clEnqueueTask clGetKernelArgInfo "
     "clGetKernelInfo clGetKernelSubGroupInfo clGetKernelWorkGroupInfo "
     "clReleaseKernel clRetainKernel clSetKernelArg clSetKernelArgSVMPointer "
     "clSetKernelExecInfo"},
    {-49,
     "CL_INVALID_ARG_INDEX",
     "The kernel has no argument at that index.",
     {"Arguments count from 0, so the last index is one less than their "
      "number.",
      "count the parameters in the .cl file.", 7},
     "clGetKernelArgInfo clSetKernelArg clSetKernelArgSVMPointer"},
    {-50,
     "CL_INVALID_ARG_VALUE",
     "The value does not suit the kernel's parameter.",
     {"A local pointer was given a value, a plain value was given NULL, or an "
      "image has the wrong access.",
      "pass NULL for local memory, and the address of a variable for the rest.",
      8},
     "clSetKernelArg clSetKernelArgSVMPointer"},
    {-51,
     "CL_INVALID_ARG_SIZE",
     "The size does not match the kernel's parameter.",
     {"The host type differs from the kernel's, as size_t does from int.",
      "use the matching cl_ type, and sizeof(cl_mem) for a buffer.", 8},
     "clSetKernelArg"},
    {-52,
     "CL_INVALID_KERNEL_ARGS",
     "The kernel has an argument that was never set.",
     {"A clSetKernelArg is missing, failed unchecked, or repeats an index.",
      "set every index from 0 to the last before the launch.", 7},
     "clEnqueueNDRangeKernel clEnqueueTask"},
    {-53,
     "CL_INVALID_WORK_DIMENSION",
     "The number of dimensions is not valid.",
     {"work_dim counts dimensions, not work-items.",
      "pass 1, 2 or 3, with that many entries in each size array.", 13},
     "clEnqueueNDRangeKernel"},
    {-54,
     "CL_INVALID_WORK_GROUP_SIZE",
     "The work-group size is not valid for this launch.",
     {"The local size does not divide the global size, exceeds "
      "CL_KERNEL_WORK_GROUP_SIZE, or differs from the kernel's "
      "reqd_work_group_size.",
      "choose a local size within the limit, and round the global size up. If "
      "the kernel requires a size, pass exactly that.",
      13},
     "clEnqueueNDRangeKernel clEnqueueTask"},
    {-55,
     "CL_INVALID_WORK_ITEM_SIZE",
     "The work-group is too long in one dimension.",
     {"Each dimension has a limit of its own, and the third is often small. A "
      "group that is also too large in all may give -54 instead, as on PoCL.",
      "keep each local size within CL_DEVICE_MAX_WORK_ITEM_SIZES.", 13},
     "clEnqueueNDRangeKernel"},
    {-56,
     "CL_INVALID_GLOBAL_OFFSET",
     "The global offset is not valid.",
     {"The offset plus the global size is more than the device's size_t holds.",
      "pass NULL as the offset unless you need one.", 13},
     "clEnqueueNDRangeKernel"},
    {-57,
     "CL_INVALID_EVENT_WAIT_LIST",
     "The wait list is not valid.",
     {"The count and the list disagree, or the list holds an event that is "
      "unset or released.",
      "pass 0 with NULL, or a count with that many live events.", 17},
     "clEnqueue*"},
    {-58,
     "CL_INVALID_EVENT",
     "The event handle is not valid.",
     {"The call that should have filled it in failed or was given NULL, or the "
      "event is already released.",
      "pass the event's address to the enqueue call, and release it last.", 17},
     "clGetEventInfo clGetEventProfilingInfo clReleaseEvent clRetainEvent "
     "clSetEventCallback clSetUserEventStatus clWaitForEvents"},
    {-59,
     "CL_INVALID_OPERATION",
     "The call is not allowed in this state, or on this device.",
     {"The device lacks an optional feature, or the object's flags or state "
      "forbid the call.",
      "ask the device for the feature first, and check how the object was "
      "created.",
      10},
     "clBuildProgram clCompileProgram clCreateImage "
     "clCreateImageWithProperties clCreatePipe clCreateProgramWithIL "
     "clCreateSampler clCreateSamplerWithProperties clEnqueueCopyBufferToImage "
     "clEnqueueCopyImage* clEnqueueFillImage clEnqueueMapBuffer "
     "clEnqueueMapImage clEnqueueNDRangeKernel clEnqueueNativeKernel "
     "clEnqueueRead* clEnqueueSVM* clEnqueueTask clEnqueueWrite* "
     "clGetDeviceAndHostTimer clGetHostTimer clGetKernelSubGroupInfo "
     "clLinkProgram clSetDefaultDeviceCommandQueue clSetKernelArgSVMPointer "
     "clSetKernelExecInfo clSetProgramReleaseCallback "
     "clSetProgramSpecializationConstant clSetUserEventStatus"},
    {-60,
     "CL_INVALID_GL_OBJECT",
     "The OpenGL object cannot be shared.",
     {"It does not exist, has no storage yet, or is of the wrong kind.",
      "create and fill the OpenGL object before sharing it.", 18},
     "clCreateFromGLBuffer clCreateFromGLRenderbuffer clCreateFromGLTexture "
     "clEnqueueAcquireGLObjects clEnqueueReleaseGLObjects clGetGLObjectInfo "
     "clGetGLTextureInfo"},
    {-61,
     "CL_INVALID_BUFFER_SIZE",
     "The buffer's size is not valid.",
     {"It is 0, or more than the device allows for one buffer.",
      "print the size, and compare it with CL_DEVICE_MAX_MEM_ALLOC_SIZE.", 9},
     "clCreateBuffer clCreateBufferWithProperties clCreateSubBuffer"},
    {-62,
     "CL_INVALID_MIP_LEVEL",
     "The mipmap level is not valid.",
     {"The image or OpenGL texture has no such level.", "use level 0.", 19},
     "clCreateFromGLTexture clEnqueueCopyBufferToImage clEnqueueCopyImage "
     "clEnqueueCopyImageToBuffer clEnqueueFillImage clEnqueueMapImage "
     "clEnqueueReadImage clEnqueueWriteImage"},
    {-63,
     "CL_INVALID_GLOBAL_WORK_SIZE",
     "The global size is not valid.",
     {"It is 0 or NULL, which is an error before OpenCL 2.1, or it is more "
      "than the device's size_t holds.",
      "skip the launch when there is no work, and pass an array of size_t.",
      13},
     "clEnqueueNDRangeKernel"},
    {-64,
     "CL_INVALID_PROPERTY",
     "A list of properties is not valid.",
     {"A name is unknown or repeated, a value is wrong, or the final 0 is "
      "missing.",
      "write the list as pairs of name and value, and end it with 0.", 4},
     "clCreateBufferWithProperties clCreateContext clCreateContextFromType "
     "clCreateImageWithProperties"},
    {-65,
     "CL_INVALID_IMAGE_DESCRIPTOR",
     "The image description is not valid.",
     {"A field of the cl_image_desc is unset, or a pitch is given without a "
      "host pointer.",
      "zero the whole struct, then set the type, width and height.", 19},
     "clCreateImage clCreateImageWithProperties"},
    {-66,
     "CL_INVALID_COMPILER_OPTIONS",
     "The compiler options are not valid.",
     {"An option is misspelt, or belongs to the linker or a host compiler.",
      "keep to `-D`, `-I`, `-w`, `-Werror` and the `-cl-` options.", 21},
     "clCompileProgram"},
    {-67,
     "CL_INVALID_LINKER_OPTIONS",
     "The linker options are not valid.",
     {"A compiler option, such as `-D` or `-cl-std`, was given to the linker.",
      "give those to clCompileProgram, and pass NULL here.", 21},
     "clLinkProgram"},
    {-68,
     "CL_INVALID_DEVICE_PARTITION_COUNT",
     "The device cannot be split into those counts.",
     {"They ask for more sub-devices or compute units than it has.",
      "check CL_DEVICE_PARTITION_MAX_SUB_DEVICES and "
      "CL_DEVICE_MAX_COMPUTE_UNITS.",
      11},
     "clCreateSubDevices"},
    {-69,
     "CL_INVALID_PIPE_SIZE",
     "The pipe's size is not valid.",
     {"The packet size or count is 0, or a packet is too large.",
      "keep packets within CL_DEVICE_PIPE_MAX_PACKET_SIZE.", 22},
     "clCreatePipe"},
    {-70,
     "CL_INVALID_DEVICE_QUEUE",
     "The argument is not a device queue.",
     {"A queue_t parameter was given an ordinary host queue, or something "
      "else.",
      "pass a queue created with CL_QUEUE_ON_DEVICE.", 22},
     "clSetKernelArg"},
    {-71,
     "CL_INVALID_SPEC_ID",
     "The program has no specialisation constant with that id.",
     {"The id differs from those in the SPIR-V module.",
      "look for the SpecId decorations in the module's disassembly.", 24},
     "clSetProgramSpecializationConstant"},
    {-72,
     "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
     "An argument is larger than the kernel allows.",
     {"The kernel declares a maximum size for it, with SPIR-V's MaxByteOffset "
      "or C++'s max_size.",
      "pass less memory, or raise the kernel's maximum.", 24},
     "clSetKernelArg"},
    {-1001,
     "CL_PLATFORM_NOT_FOUND_KHR",
     "The OpenCL loader found no driver.",
     {"The loader, libOpenCL, only passes calls on to drivers, and none is "
      "installed or visible to it. That is usual in a container, in conda, and "
      "for NVIDIA under WSL2.",
      "run `make start`, or install pocl-opencl-icd (Debian, Ubuntu) to use "
      "the CPU. For a GPU, install its maker's driver. `make doctor` shows "
      "what the loader sees.",
      2},
     "clGetPlatformIDs"},
};

/* Advice for numbers that are not in the table. */
enum { NVIDIA_BAD_ACCESS = -9999 };
static const struct advice bad_access = {
    "NVIDIA's driver returns this after a kernel has used memory that is not "
    "its own. The fault lies in an earlier launch, not in this call.",
    "check the kernel's indexes, and run `make inspect PROGRAM=PATH`.", 20};
static const struct advice not_an_error = {
    "OpenCL's errors are negative, so this value is probably not a status.",
    "check that the call was given the status variable's address.", 10};
static const struct advice vendor_code = {
    "This code is not part of core OpenCL. It comes from an extension or from "
    "the driver itself.",
    "look for the number in CL/cl_ext.h and in the driver's manual.", 10};
