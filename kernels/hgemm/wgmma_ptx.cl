/* The instructions of wgmma.cl. wgmma_model.cl has the same functions in OpenCL
 * C, and says what each one does.
 *
 * They need the target sm_90a, which no build option gives. So they are built
 * as comments, and tiles.c takes the marks out of the PTX and builds again. */
#define MARK "//sm_90a "

/* A tensor map and an mbarrier. Only the hardware knows what is in them. */
struct map {
    uint4 bits[8];
};
struct signal {
    ulong bits;
};
#define ADDRESS(signal) "r"((uint)(size_t)(signal))

#define SET(field, bits, value)                                                \
    MARK "tensormap.replace.tile." field ".global.b1024." bits " [%0], " value \
         ";\n"

INLINE void make_map(global struct map *map, global const uint4 *first, uint ld,
                     uint width, uint height)
{
    *map = (struct map){{0}};
    /* clang-format off */
    __asm__ volatile(SET("global_address", "b64", "%1")
                     SET("global_stride", "b64", "0, %2")
                     SET("global_dim", "b32", "0, %3")
                     SET("global_dim", "b32", "1, %4")
                     SET("rank", "b32", "1") /* less one */
                     SET("box_dim", "b32", "0, 64")
                     SET("box_dim", "b32", "1, 64")
                     SET("element_stride", "b32", "0, 1")
                     SET("element_stride", "b32", "1, 1")
                     SET("elemtype", "b32", "6") /* halves */
                     SET("interleave_layout", "b32", "0") /* none */
                     SET("swizzle_mode", "b32", "3") /* within 128 bytes */
                     SET("fill_mode", "b32", "0") /* zeros */
                     :
                     : "l"(map), "l"(first), "l"(16ul * ld), "r"(width),
                       "r"(height)
                     : "memory");
    /* clang-format on */
}

INLINE void make_signal(local struct signal *signal)
{
    __asm__ volatile(MARK "mbarrier.init.shared::cta.b64 [%0], 1;"
                     :
                     : ADDRESS(signal)
                     : "memory");
}

INLINE void publish_maps_and_signals(global struct map *maps)
{
    __asm__ volatile(MARK "fence.proxy.async.shared::cta;" ::: "memory");
    __asm__ volatile(MARK "fence.proxy.tensormap::generic.release.gpu;"
                     :
                     :
                     : "memory");
    for (uint i = 0; i < 2; i++)
        __asm__ volatile(MARK
                         "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;"
                         :
                         : "l"(&maps[i])
                         : "memory");
}

INLINE void expect_bytes(local struct signal *signal, uint bytes)
{
    __asm__ volatile(MARK
                     "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                     :
                     : ADDRESS(signal), "r"(bytes)
                     : "memory");
}

INLINE void copy_square(struct unit *unit, uint to, global struct map *map,
                        uint x, uint y, local struct signal *signal)
{
    __asm__ volatile(MARK "cp.async.bulk.tensor.2d.shared::cluster.global.tile"
                          ".mbarrier::complete_tx::bytes"
                          " [%0], [%1, {%2, %3}], [%4];"
                     :
                     : "r"(to), "l"(map), "r"(x), "r"(y), ADDRESS(signal)
                     : "memory");
}

INLINE void await_signal(struct unit *unit, local struct signal *signal,
                         uint phase)
{
    uint done = 1; /* so that the loop ends if the mark is still there */
    do
        __asm__ volatile(MARK "{ .reg .pred done;"
                              "  mbarrier.try_wait.parity.shared::cta.b64"
                              "  done, [%1], %2; selp.u32 %0, 1, 0, done; }"
                         : "+r"(done)
                         : ADDRESS(signal), "r"(phase)
                         : "memory");
    while (!done);
}

#define FOUR(c, i) "+f"(c[i]), "+f"(c[i + 1]), "+f"(c[i + 2]), "+f"(c[i + 3])
#define SIXTEEN(c, i)                                                          \
    FOUR(c, i), FOUR(c, i + 4), FOUR(c, i + 8), FOUR(c, i + 12)
#define SIXTY_FOUR(c, i)                                                       \
    SIXTEEN(c, i), SIXTEEN(c, i + 16), SIXTEEN(c, i + 32), SIXTEEN(c, i + 48)
#define FIRST_NUMBERS                                                          \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17,%18,"       \
    "%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,%33,%34,%35,"     \
    "%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,%48,%49,%50,%51,%52,"     \
    "%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define MORE_NUMBERS                                                           \
    "%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79,%80,"     \
    "%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95,%96,%97,"     \
    "%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111,"     \
    "%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,"        \
    "%125,%126,%127"

/* The last five operands: add to c, negate neither a nor b, and which to turn.
 */
#if TILE_N == 256
#define ALL_SUMS(c) SIXTY_FOUR(c, 0), SIXTY_FOUR(c, 64)
#define WGMMA_TEXT                                                             \
    "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16"                      \
    " {" FIRST_NUMBERS "," MORE_NUMBERS "}, %128, %129, 1, 1, 1, %130, %131;"
#else
#define ALL_SUMS(c) SIXTY_FOUR(c, 0)
#define WGMMA_TEXT                                                             \
    "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16"                      \
    " {" FIRST_NUMBERS "}, %64, %65, 1, 1, 1, %66, %67;"
#endif

INLINE void begin_products(void)
{
    __asm__ volatile(MARK "wgmma.fence.sync.aligned;" ::: "memory");
}

INLINE void wgmma(struct unit *unit, float c[SUMS], ulong a, ulong b)
{
    __asm__ volatile(MARK WGMMA_TEXT
                     : ALL_SUMS(c)
                     : "l"(a), "l"(b), "n"(TURNED_A), "n"(TURNED_B));
}

INLINE void commit_products(void)
{
    __asm__ volatile(MARK "wgmma.commit_group.sync.aligned;" ::: "memory");
}

INLINE void wait_for_older_products(void)
{
    __asm__ volatile(MARK "wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

/* Naming the sums keeps the compiler from reading them any sooner. */
INLINE void wait_for_products(float c[SUMS])
{
    __asm__ volatile(MARK "wgmma.wait_group.sync.aligned 0;"
                     : ALL_SUMS(c)
                     :
                     : "memory");
}
