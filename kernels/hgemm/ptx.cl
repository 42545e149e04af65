/* The instructions for tensor cores, from NVIDIA's compute capability 8 on.
 * model.cl has the same functions in OpenCL C, and says what each one does. */

#define UNROLL _Pragma("unroll")

/* The hardware keeps its own state. */
#define OWN_BYTES 0
struct unit {
    char nothing;
};

INLINE uint begin_unit(struct unit *unit, local uint4 *memory)
{
    return (uint)(size_t)memory;
}

/* These do nothing, but the compiler can't see through them. So it keeps their
 * results in registers, and does not work each address out anew in every step.
 */
INLINE uint opaque(uint x)
{
    __asm__("" : "+r"(x));
    return x;
}

INLINE global const uint4 *opaque_address(global const uint4 *x)
{
    __asm__("" : "+l"(x));
    return x;
}

INLINE void copy_async(struct unit *unit, uint to, global const uint4 *from,
                       bool exists)
{
    __asm__ volatile("{ .reg .pred zeros; setp.eq.u32 zeros, %2, 0;"
                     "  cp.async.cg.shared.global [%0], [%1], 16, zeros; }"
                     :
                     : "r"(to), "l"(from), "r"((uint)exists)
                     : "memory");
}

INLINE void commit_copies(struct unit *unit)
{
    __asm__ volatile("cp.async.commit_group;" ::: "memory");
}

/* A macro, as the count is part of the instruction. */
#define WAIT_FOR_COPIES(unit, spared)                                          \
    __asm__ volatile("cp.async.wait_group %0;" ::"n"(spared) : "memory")

#define SYNC_PART(part, size)                                                  \
    __asm__ volatile("bar.sync %0, %1;"                                        \
                     :                                                         \
                     : "r"((part) + 1), "n"(size)                              \
                     : "memory")

INLINE void load_matrices(struct unit *unit, uint to[4], uint row)
{
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16"
                     " {%0, %1, %2, %3}, [%4];"
                     : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                     : "r"(row)
                     : "memory");
}

INLINE void load_turned_matrices(struct unit *unit, uint to[4], uint row)
{
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16"
                     " {%0, %1, %2, %3}, [%4];"
                     : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                     : "r"(row)
                     : "memory");
}

INLINE float from_partner(struct unit *unit, float value, uint bit)
{
    __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;"
                     : "+f"(value)
                     : "r"(bit));
    return value;
}

INLINE uint two_halves(float first, float second)
{
    uint pair;
    __asm__("cvt.rn.f16x2.f32 %0, %2, %1;"
            : "=r"(pair)
            : "f"(first), "f"(second));
    return pair;
}

INLINE float quick_exp2(float x)
{
    __asm__("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

INLINE void mma(struct unit *unit, float c[4], const uint a[4], const uint b[2])
{
    __asm__ volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"
                     " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9},"
                     " {%0, %1, %2, %3};"
                     : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]),
                       "r"(b[1]));
}
