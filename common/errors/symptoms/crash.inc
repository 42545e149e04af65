/* Symptoms: a program crashes or hangs. */
static const struct symptom crash_symptoms[] = {
    {"`Segmentation fault`, `segfault`, `SIGSEGV`, `SEGV on`, `SIGBUS`, `Bus "
     "error`, `access violation`, `0xC0000005`, `EXC_BAD_ACCESS`, `exit code "
     "139`, `exit code -11` or `signal 11`",
     {"On the host: a pointer to data where a `cl_mem` belongs, a handle that "
      "is `NULL` or released, or a read into too small an array. On a CPU "
      "device, also a kernel that goes out of bounds or has large private "
      "arrays.",
      "Check the status of every call, pass `&buffer` to `clSetKernelArg`, and "
      "guard the kernel with `if (i < n)`.",
      20}},
    {"`double free or corruption`, `free(): invalid`, `malloc(): `, "
     "`heap-buffer-overflow`, `heap-use-after-free` or `stack smashing`",
     {"A read, or a kernel on a CPU, wrote outside its array; or an object was "
      "released twice.",
      "Compare the size of each read with that of its array, and match each "
      "create with one release.",
      20}},
    {"`Memory access fault by GPU`, `page fault`, `MMU fault` or `illegal "
     "memory access`",
     {"A kernel went outside its buffers.",
      "Guard it with `if (i < n)`, and let `make inspect PROGRAM=PATH` find "
      "the line.",
      20}},
    {"`GPU hang`, `gfx timeout`, `ring ... timeout`, `driver stopped "
     "responding`, `launch timed out` or `TDR `",
     {"A kernel ran for seconds on a GPU that also drives a screen, and the "
      "system stopped it.",
      "Split the work into launches of well under a second, and look for a "
      "loop that never ends.",
      13}},
    {"`Illegal instruction` or `SIGILL`",
     {"A CPU driver used instructions that this CPU or virtual machine lacks, "
      "or the compiler found the kernel's behaviour undefined.",
      "`make doctor`. If that passes, read the build's warnings and run `make "
      "inspect PROGRAM=PATH`.",
      20}},
    {"`pocl::`, `llvmopencl/`, `ParallelRegion`, `WorkitemLoops`, "
     "`region_entry_barrier`, `Could not find a dominating alternative` or "
     "`Incoming edges to non-entry block`",
     {"PoCL's kernel compiler stopped. It runs at the first launch, and turns "
      "each stretch between barriers into a loop. It most often fails on a "
      "barrier that is inside an `if`, after a `return`, or in a loop that can "
      "end early. The kernel may be valid.",
      "Let `make inspect PROGRAM=PATH` check that the whole group reaches each "
      "barrier. If it does, move the barriers out of the branches, build with "
      "`-cl-opt-disable`, or get `make newer-pocl`.",
      15}},
    {"`llvm::...Assertion`, `Assertion...llvm`, `Instruction does not dominate "
     "all uses`, `Broken function found` or `UNREACHABLE executed`",
     {"A check inside the driver's compiler failed. That is a fault of the "
      "driver, even if the kernel has one too.",
      "Build with `-cl-opt-disable`, or update the driver: for PoCL, `make "
      "newer-pocl`. Halve the kernel to find the cause.",
      20}},
    {"`pocl_...Assertion`, `POclXxx: Assertion` or `lib/CL/...Assertion`",
     {"PoCL was given something that it does not check: a released object, a "
      "pointer where a `cl_mem` belongs, a damaged binary, or more local "
      "memory than it has.",
      "Pass `sizeof(cl_mem), &buffer`, and release each object once, after its "
      "last use.",
      10}},
    {"A crash or a failed assertion, in `clSetKernelArg` or at the launch",
     {"A host pointer, or a missing `&`, where a `cl_mem` belongs.",
      "Pass `sizeof(cl_mem), &buffer`.", 7}},
    {"A crash in a release, or soon after one",
     {"An object was used after its release, or released twice.",
      "One release for each create and retain.", 10}},
    {"A crash, a hang or garbage, in a kernel with a barrier",
     {"The barrier is inside an `if` or an uneven loop, or some work-items "
      "return before it.",
      "Let the whole group reach it.", 15}},
    {"A crash on a CPU as a kernel starts",
     {"Too much local or private memory.",
      "Compare with `CL_DEVICE_LOCAL_MEM_SIZE`, and shrink private arrays.",
      15}},
    {"A hang: a wait or `clFinish` that never ends",
     {"A user event was never set.", "Set it on every path, failures too.",
      17}},
    {"A crash or a failed assertion, in `clCreateProgramWithBinary` or the "
     "build after it",
     {"The cached binary is cut short.",
      "Store a checksum with it, and write it under another name first.", 21}},
    {"A crash as a SPIR-V module is built",
     {"The file is cut short.", "Check it before the driver sees it.", 24}},
    {"A crash in `free` or `malloc`, after a kernel has run on a CPU",
     {"The kernel wrote outside a buffer.",
      "`make inspect PROGRAM=PATH` finds the line.", 20}},
    {"A kernel that works at size 128 and crashes at 127",
     {"A cast to a vector pointer, at an address that is not aligned.",
      "Use `vload4`, or cast only when the size allows it.", 31}},
    {"The screen freezes or goes black during a long kernel",
     {"The GPU also drives the screen, and the system stops a kernel after a "
      "few seconds.",
      "Split the work into short launches.", 13}},
    {"Memory use grows, or leaks, until a call fails",
     {"Something made in a loop is never released. Events count too.",
      "`make inspect PROGRAM=PATH` gives the line that made it.", 10}},
    {"It runs out of memory, although the GPU seems to have enough",
     {"One buffer may be limited to a quarter of the memory, and the screen "
      "takes its share.",
      "Compare with `CL_DEVICE_MAX_MEM_ALLOC_SIZE`, and work in pieces.", 9}},
};
