/* What the lines of a build log mean. */

#define NEWER                                                                  \
    "build with `-cl-std=CL2.0` or `-cl-std=CL3.0`, on a device that has "     \
    "the feature."

/* Each entry: what the line shows, {cause, fix, lesson}, feature. The first
 * match wins, and the last VAGUE_HINTS would fit many a line. */
enum { VAGUE_HINTS = 3 };
const struct log_hint log_hints[] = {
    {"`unknown target CPU`",
     {"The kernel is not at fault. This PoCL's compiler is older than the CPU.",
      "`make newer-pocl`. Then `make doctor` shows how to use it.", 5},
     NULL},
    {"`invalid value ... -cl-std`, `doesn't support that OpenCL C version` or "
     "`invalid build option...-cl-std`",
     {"The device does not have the version of OpenCL C that `-cl-std` names.",
      "`-cl-std=CL1.2`, or `-cl-std=CL3.0` on a device with OpenCL 3.0, which "
      "need not have 2.0.",
      5},
     NULL},
    {"`understand command line`, `unknown argument`, `unrecognized ... option` "
     "or `invalid build option`",
     {"The kernel's text is not at fault. A build option is misspelt, or "
      "belongs to a host compiler or to another maker's driver.",
      "remove the option that it names. Some libraries try such an option on "
      "purpose and go on without it, which does no harm.",
      5},
     NULL},
    {"`error: ...OpenCL ... required` or `error: ...requires OpenCL`",
     {"The source asks for a newer OpenCL than it was built with.", NEWER, 22},
     "__opencl_c_"},
    {"`'stdio.h'`, `'stdlib.h'`, `'stdint.h'`, `'string.h'`, `'math.h'`, "
     "`'CL/cl.h'` or `'iostream'`",
     {"A kernel can't use the host's headers. Its mathematics and printf are "
      "built in.",
      "remove the `#include`. In a header that the host shares, put it under "
      "`#ifndef __OPENCL_VERSION__`.",
      5},
     NULL},
    {"`' file not found`, `open source file` or `fatal error...No such file`",
     {"A header was not found. A driver is given text, so it doesn't know "
      "which folder the kernel came from.",
      "check the name, and pass `-I` with the header's folder, as an absolute "
      "path with no spaces.",
      5},
     NULL},
    {"`...atomic_add'`, `...atomic_max'`, `...atomic_min'`, "
     "`...atomic_cmpxchg'` or `...atom_` with `ambiguous`, `matching` or "
     "`overloaded`",
     {"These atomics take a pointer to a global or local int or uint. There "
      "are none for float, and those for long are an extension that many "
      "devices lack.",
      "pass the address of a 32-bit integer. To add floats, use a reduction, "
      "or copy atomic_add_float from `book/examples/cuda/float_atomics.h`. The "
      "appendix on CUDA explains it.",
      16},
     NULL},
    {"`is ambiguous`, `no matching function` or `instance of overloaded "
     "function`",
     {"A built-in function has a version for each type, and these arguments "
      "fit none or several, as in `max(x, 0)` or `sqrt(n)`.",
      "give them one type, with `0.0f` or `(float)n`, and check their number.",
      8},
     NULL},
    {"`'sqrtf'`, `'powf'`, `'expf'`, `'logf'`, `'sinf'`, `'cosf'`, `'tanf'`, "
     "`'tanhf'`, `'atan2f'`, `'fabsf'`, `'floorf'`, `'ceilf'`, `'roundf'`, "
     "`'fminf'`, `'fmaxf'` or `'fmodf'`",
     {"OpenCL C has one name for each function, and the argument's type picks "
      "the version.",
      "drop the `f`: `sqrt` for `sqrtf`, `fabs` for `fabsf`.", 5},
     NULL},
    {"`'int8_t'`, `'int32_t'`, `'int64_t'`, `'uint8_t'`, `'uint16_t'`, "
     "`'uint32_t'`, `'uint64_t'`, `'cl_int`, `'cl_uint` or `'cl_float` with "
     "`unknown`, `undeclared` or `undefined`",
     {"That is the host's name for a type. A kernel's own types have fixed "
      "sizes.",
      "`uchar`, `ushort`, `uint` and `ulong`, or the signed types, for 8, "
      "16, 32 and 64 bits.",
      8},
     NULL},
    {"`'malloc'`, `'free'`, `'memcpy'`, `'memset'`, `'strlen'`, `'rand'`, "
     "`'assert'` or `'exit'`",
     {"A kernel has no C library.",
      "let the host allocate, and pass a buffer. Write a loop to copy, and "
      "hash the work-item's id for random numbers.",
      9},
     NULL},
    {"`'work_group_barrier'`, `'get_global_linear_id'`, "
     "`'get_local_linear_id'`, `'get_enqueued_local_size'`, `'ctz'`, "
     "`'atomic_int'`, `'atomic_uint'`, `'atomic_fetch_`, `'atomic_load`, "
     "`'atomic_store` or `'memory_order`",
     {"This came with OpenCL C 2.0.",
      NEWER " Or keep to 1.2, with `barrier` and atomic_add.", 22},
     "__opencl_c_"},
    {"`'work_group_` or `symbol ...work_group_`",
     {"The functions that work across a group came with OpenCL C 2.0, and are "
      "optional in 3.0.",
      NEWER " Or do it yourself in local memory.", 27},
     "__opencl_c_work_group_collective_functions"},
    {"`'sub_group_`, `'get_sub_group_`, `'get_num_sub_groups'` or `symbol "
     "...sub_group`",
     {"Sub-groups are an extension of OpenCL C 2.0, and optional in 3.0.",
      NEWER " Or use local memory.", 23},
     "__opencl_c_subgroups"},
    {"`'pipe'`, `'read_pipe'`, `'write_pipe'` or `'reserve_id_t'`",
     {"Pipes came with OpenCL C 2.0, and are optional in 3.0.",
      NEWER " Or pass the data in a buffer.", 22},
     "__opencl_c_pipes"},
    {"`only be used for pipe and image`",
     {"`read_only` and `write_only` are only for images and pipes. Pipes came "
      "with OpenCL C 2.0, and are optional in 3.0.",
      "write `const` for a buffer. For a pipe, " NEWER, 22},
     "__opencl_c_pipes"},
    {"`'queue_t'`, `'enqueue_kernel'`, `'get_default_queue'`, `'ndrange_t'`, "
     "`'clk_event_t'` or `blocks support disabled`",
     {"Launching from a kernel came with OpenCL C 2.0, and is optional in 3.0.",
      NEWER " Or launch each kernel from the host.", 22},
     "__opencl_c_device_enqueue"},
    {"`'generic'`, `'__generic'`, `'to_global'` or `'to_local'`",
     {"The generic address space came with OpenCL C 2.0, and is optional in "
      "3.0. Its keyword can't name a variable.",
      NEWER " Or write `global` or `local` on each pointer.", 22},
     "__opencl_c_generic_address_space"},
    {"`'read_write'` or `'__read_write'`",
     {"An image that one kernel both reads and writes came with OpenCL C 2.0, "
      "and is optional in 3.0.",
      NEWER " Or read one image and write another.", 19},
     "__opencl_c_read_write_images"},
    {"`program scope variable`, `static local variable` or `in function scope "
     "cannot be declared static`",
     {"In OpenCL C 1.2 a variable that outlives a kernel must be `constant`.",
      "add `constant`, or pass a buffer if it changes. Otherwise " NEWER, 9},
     "__opencl_c_program_scope_global_variables"},
    {"`'__generic ... changes address space` or `from address space 'generic'`",
     {"This build has the generic address space, as newer drivers do unless "
      "told otherwise. There a bare pointer is generic, but a parameter "
      "written as an array is `private`.",
      "build with `-cl-std=CL1.2`, or write the parameter as a pointer.", 5},
     NULL},
    {"`changes address space`, `different address spaces` or `argument of type "
     "...__global`",
     {"A pointer's type includes the memory that it points into, and with none "
      "named that is `private`.",
      "write `global`, `local` or `constant` on the parameter, variable or "
      "cast that receives it, as in `global const float *p`.",
      15},
     NULL},
    {"`pointer arguments to kernel`, `pointer to the __private` or `kernel "
     "pointer arguments`",
     {"A kernel's pointer parameter must say which memory it points into.",
      "write `global float *p` for a buffer. It can't be a pointer to "
      "pointers: use one flat array.",
      7},
     NULL},
    {"`declared in local address space`, `outermost scope` or `'__local' "
     "variable cannot have an initializer`",
     {"A `local` variable belongs in the outermost block of a kernel, and has "
      "no initial value.",
      "declare it there, fill it before a barrier, and pass helpers a `local` "
      "pointer.",
      15},
     NULL},
    {"`address space`",
     {"Only what a pointer points to can be `global`. A `constant` variable "
      "needs its value at once, and a value parameter takes no such word.",
      "`global float *p` for a buffer, and plain `int n` for a value. "
      "`global`, `local` and `constant` can't be names.",
      15},
     NULL},
    {"`cl_khr_fp64`, `double precision` or `double type`",
     {"The device has no `double`, or an old driver wants it switched on.",
      "use `float`, and write `1.0f` for `1.0`. If the device lists "
      "cl_khr_fp64, add `#pragma OPENCL EXTENSION cl_khr_fp64 : enable`.",
      8},
     NULL},
    {"`cl_khr_fp16`, `half' is not allowed` or `half' requires`",
     {"Without the extension cl_khr_fp16, `half` is only a way to store "
      "numbers.",
      "use vload_half and vstore_half, and compute in `float`. If the device "
      "lists the extension, enable it with its pragma.",
      8},
     NULL},
    {"`float16' (vector of`",
     {"`float16` is a vector of 16 floats. The float of 16 bits is `half`.",
      "write `half` if you meant that. Otherwise pick a lane, as in `v.s0`.",
      8},
     NULL},
    {"`between vector`, `vector of ... values`, `vector component` or `vector "
     "initializer`",
     {"A vector doesn't turn into another type or size by itself, and `1.0` is "
      "a double.",
      "use a function such as convert_float4, pick lanes with `.x` or `.xy`, "
      "and write `(float4)(1.0f)`.",
      8},
     NULL},
    {"`floating point type is not allowed`, `to unary expression` or `invalid "
     "operands`",
     {"An operator doesn't take that type. In OpenCL C a float can't be the "
      "test of `?:`, nor go with `%` or `&`, nor on some drivers with `!`.",
      "compare it, as in `x != 0.0f`, or use `fmod`. Give two vectors the same "
      "type.",
      8},
     NULL},
    {"`variable length array` or `must have a constant value`",
     {"An array's size must be known when the kernel is built.",
      "set it with `-D N=64`, or take a `local` pointer whose size the host "
      "gives to clSetKernelArg.",
      15},
     NULL},
    {"`pointer to a pointer`, `type of a kernel parameter` or `kernel "
     "parameters may not contain pointers`",
     {"The host can't pass that type. A bool or a size_t differs between "
      "devices, and the host's pointers mean nothing there.",
      "use `int` or `ulong`, and one flat buffer with `a[row * width + "
      "column]`.",
      8},
     NULL},
    {"`void return type`",
     {"A kernel returns nothing.",
      "write `kernel void`, and store the result in a buffer.", 6},
     NULL},
    {"`recursion`, `recursive`, `pointers to functions` or `address of "
     "function`",
     {"OpenCL C has no recursion and no pointers to functions.",
      "use a loop with a small array as its stack, or a `switch`.", 6},
     NULL},
    {"`'class'`, `'template'`, `'namespace'`, `'using'`, `'std'` or `must use "
     "'struct' tag`",
     {"A kernel is C, even when the host is C++.",
      "use plain functions, macros and `typedef struct`.", 12},
     NULL},
    {"`too much shared data`, `local memory ... exceed` or `local memory "
     "limit`",
     {"The kernel's local arrays are larger than the device's local memory.",
      "use a smaller tile, and compare it with CL_DEVICE_LOCAL_MEM_SIZE.", 15},
     NULL},
    {"`Unresolved extern function`, `Cannot find symbol` or `undefined hidden "
     "symbol`",
     {"A function is called and has no body. It is misspelt, or the host's, or "
      "marked `inline`, which in C99 doesn't define it.",
      "put its body in the source, and write `static inline` for `inline`.",
      21},
     NULL},
    {"`not valid UTF-8`, `non-ASCII`, `character <U+` or `unrecognized token`",
     {"The source holds a character from a web page, or has no final zero and "
      "runs on into junk.",
      "type the line again, or end the string where the file ends.", 5},
     NULL},
    {"`storage class specifier`",
     {"This is OpenCL C 1.1, which has no `static`. Old drivers, Mesa's Clover "
      "among them, have nothing newer.",
      "build with `-cl-std=CL1.2`, or use another driver.", 5},
     NULL},
    {"`ptx input, line`, `LLVM ERROR`, `internal compiler error` or `error: "
     "...in ... backend`",
     {"The driver's compiler failed after it had accepted the source. Unless "
      "the kernel has inline assembly, that is the driver's fault.",
      "update the driver. Until then, build with `-cl-opt-disable`, or halve "
      "the kernel to find the cause.",
      20},
     NULL},
    {"`read-only variable` or `const-qualified`",
     {"The kernel writes to something that is `const` or `constant`.",
      "put the result in an output, or in a variable of your own. Remove "
      "`const` only from an array that is meant to change.",
      9},
     NULL},
    {"`undeclared identifier`, `implicit declaration`, `undeclared function`, "
     "`unknown type name` or `' is undefined`",
     {"The compiler has not met that name. It is misspelt, or defined further "
      "down, or a macro that the build options should give.",
      "check the spelling, move the definition up, or pass `-D NAME=VALUE`.",
      5},
     NULL},
    {"`expected identifier` or `expected expression`",
     {"Something is missing there, or a reserved word such as `local`, "
      "`kernel` or `half` is used as a name.",
      "rename it, or look for a macro with no value.", 5},
     NULL},
    {"`expected '` or `extraneous closing`",
     {"A semicolon or a bracket is missing, or is one too many.",
      "look at that line and the one before it.", 5},
     NULL},
};
