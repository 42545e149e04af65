/* Transpose a matrix of T. Each group moves one tile of it. */

#ifndef T
#define T float
#endif
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
typedef JOIN(T, 16) T16;

#ifdef GROUP
/* The GPU's shape. GROUP is a power of two. Where local memory is short, the
 * host lowers it, and the tile shrinks too. transpose.c has the same rule. */
#define TILE (sizeof(T) == 4 && GROUP == 256 ? 64 : 32)

/* A square tile would leave most work-items idle in a thin matrix. There the
 * host defines one side, a power of two, and the other grows to match. */
#if defined WIDTH
#define HEIGHT (TILE * TILE / WIDTH)
#elif defined HEIGHT
#define WIDTH (TILE * TILE / HEIGHT)
#else
#define HEIGHT TILE
#define WIDTH TILE
#endif

kernel void transpose(global const T *restrict in, ulong rows, ulong columns,
                      ulong in_offset, global T *restrict out, ulong out_offset)
{
    /* Tiles are dealt out down the input, which is along the output, so groups
     * that run together write long stretches of memory together. */
    uint tiles_down = (rows + HEIGHT - 1) / HEIGHT, number = get_group_id(0);
    size_t top = (size_t)(number % tiles_down) * HEIGHT;
    size_t left = (size_t)(number / tiles_down) * WIDTH;
    uint height = min(rows - top, (ulong)HEIGHT);
    uint width = min(columns - left, (ulong)WIDTH);
    in += in_offset + top * columns + left;
    out += out_offset + left * rows + top;

    /* Unrolled, all of a work-item's loads are under way at once. */
    local T tile[HEIGHT][WIDTH | 1];
#pragma unroll 16
    for (uint done = 0; done < TILE * TILE; done += GROUP) {
        uint cell = done + get_local_id(0), y = cell / WIDTH, x = cell % WIDTH;
        tile[y][x] = y < height && x < width ? in[y * columns + x] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 16
    for (uint done = 0; done < TILE * TILE; done += GROUP) {
        uint cell = done + get_local_id(0), y = cell / HEIGHT,
             x = cell % HEIGHT;
        if (y < width && x < height)
            out[y * rows + x] = tile[x][y];
    }
}
#else
/* The CPU's shape. A group is one work-item, which moves a tile of HEIGHT x
 * WIDTH in blocks. A block is 16 x 16, or spans a thin matrix: the host defines
 * FEW_COLUMNS if WIDTH is all the columns, and FEW_ROWS if HEIGHT is all the
 * rows. */
#ifndef HEIGHT
#define HEIGHT 128
#define WIDTH 128
#endif
#if defined FEW_COLUMNS
#define BLOCK_HEIGHT 16
#define BLOCK_WIDTH WIDTH
#elif defined FEW_ROWS
#define BLOCK_HEIGHT HEIGHT
#define BLOCK_WIDTH 16
#else
#define BLOCK_HEIGHT 16
#define BLOCK_WIDTH 16
#endif
#define VECTORS (BLOCK_HEIGHT * BLOCK_WIDTH / 16)
#define INLINE static inline __attribute__((always_inline))

/* Newer versions of Clang use only half of an AVX-512 register unless told. */
#if defined __clang__ && defined __AVX512F__
#define WIDE __attribute__((min_vector_width(512)))
#else
#define WIDE
#endif

/* Sixteen values at any address. vload16 would do, but PoCL's reads two halves,
 * and all the shuffles that follow are then split in two. */
typedef struct __attribute__((packed)) {
    T16 all;
} unaligned;
#define SIXTEEN(space, at) (((space unaligned *)(at))->all)

/* Ask for the line of base[i], which may be outside the array. The standard's
 * prefetch does nothing on PoCL, which compiles with Clang. */
#if defined __clang__ && defined __x86_64__
#define expect_read(base, i)                                                   \
    __builtin_prefetch((char *)((uintptr_t)(base) + (i) * sizeof(T)))
#else
#define expect_read(base, i)
#endif

#ifndef FEW_ROWS
/* A perfect shuffle, as of a pack of cards: cut the block in the middle, and
 * take a value from each half in turn. Four of these transpose 16 rows. With
 * every value named, the compiler sees one permutation of two vectors. */
#define LOW(v, low, high) v.low
#define HIGH(v, low, high) v.high
#define ZIP(A, B)                                                              \
    (T16)(A(a, s0, s8), B(b, s0, s8), A(a, s1, s9), B(b, s1, s9),              \
          A(a, s2, sa), B(b, s2, sa), A(a, s3, sb), B(b, s3, sb),              \
          A(a, s4, sc), B(b, s4, sc), A(a, s5, sd), B(b, s5, sd),              \
          A(a, s6, se), B(b, s6, se), A(a, s7, sf), B(b, s7, sf))
INLINE void shuffle_block(const T16 from[VECTORS], T16 to[VECTORS])
{
#pragma unroll
    for (int i = 0; i < VECTORS; i++) {
        int j = VECTORS + i; /* in `from`, these count half vectors */
        T16 a = from[i / 2], b = from[j / 2];
        if (i % 2 == 0)
            to[i] = j % 2 == 0 ? ZIP(LOW, LOW) : ZIP(LOW, HIGH);
        else
            to[i] = j % 2 == 0 ? ZIP(HIGH, LOW) : ZIP(HIGH, HIGH);
    }
}
#else
/* The opposite: the values at even places, and then those at odd ones. Four of
 * these transpose 16 columns. */
#define EVEN(v) v.s0, v.s2, v.s4, v.s6, v.s8, v.sa, v.sc, v.se
#define ODD(v) v.s1, v.s3, v.s5, v.s7, v.s9, v.sb, v.sd, v.sf
INLINE void shuffle_block(const T16 from[VECTORS], T16 to[VECTORS])
{
#pragma unroll
    for (int i = 0; i < VECTORS; i++) {
        T16 a = from[2 * i % VECTORS], b = from[(2 * i + 1) % VECTORS];
        to[i] = 2 * i + 1 < VECTORS ? (T16)(EVEN(a), EVEN(b))
                : 2 * i < VECTORS   ? (T16)(EVEN(a), ODD(b))
                                    : (T16)(ODD(a), ODD(b));
    }
}
#endif

/* Read a block, whose vectors are `step` apart, and transpose it in registers.
 * So a whole cache line is read at a time, and later written. */
INLINE void transpose_block(global const T *in, size_t step, T16 block[VECTORS])
{
#pragma unroll
    for (int i = 0; i < VECTORS; i++)
        block[i] = SIXTEEN(global const, in + i * step);
    T16 other[VECTORS];
    shuffle_block(block, other);
    shuffle_block(other, block);
    shuffle_block(block, other);
    shuffle_block(other, block);
}

/* A tile that is too thin for a block goes one value at a time, with its longer
 * side as the inner loop. */
void transpose_strip(global const T *restrict in, size_t rows, size_t columns,
                     size_t height, size_t width, global T *restrict out)
{
    if (height > width)
        for (size_t x = 0; x < width; x++)
            for (size_t y = 0; y < height; y++)
                out[x * rows + y] = in[y * columns + x];
    else
        for (size_t y = 0; y < height; y++)
            for (size_t x = 0; x < width; x++)
                out[x * rows + y] = in[y * columns + x];
}

WIDE kernel void transpose(global const T *restrict in, ulong rows,
                           ulong columns, ulong in_offset,
                           global T *restrict out, ulong out_offset)
{
    size_t tiles_down = (rows + HEIGHT - 1) / HEIGHT;
    size_t top = get_global_id(0) % tiles_down * HEIGHT;
    size_t left = get_global_id(0) / tiles_down * WIDTH;
    size_t height = min(rows - top, (ulong)HEIGHT);
    size_t width = min(columns - left, (ulong)WIDTH);
    in += in_offset + top * columns + left;
    out += out_offset + left * rows + top;
    if (height < BLOCK_HEIGHT || width < BLOCK_WIDTH) {
        transpose_strip(in, rows, columns, height, width, out);
        return;
    }

    /* A block that spans the matrix is one run of memory on that side. A block
     * that would hang over the tile's edge steps back, and overlaps another. */
    size_t in_step = BLOCK_WIDTH == 16 ? columns : 16;
    T16 block[VECTORS];
#ifndef STAGED
    /* Go along the output. A core fetches ahead only along runs of memory, so
     * it has to be told of the input. */
    size_t out_step = BLOCK_HEIGHT == 16 ? rows : 16;
    for (size_t along = 0; along < width; along += BLOCK_WIDTH)
        for (size_t down = 0; down < height; down += BLOCK_HEIGHT) {
            size_t x = min(along, width - BLOCK_WIDTH);
            size_t y = min(down, height - BLOCK_HEIGHT);
            global const T *from = in + y * columns + x;
            global T *to = out + x * rows + y;
            transpose_block(from, in_step, block);
#pragma unroll
            for (int i = 0; i < VECTORS; i++) {
                expect_read(from, i * in_step + 2 * BLOCK_WIDTH);
                SIXTEEN(global, to + i * out_step) = block[i];
            }
        }
#else
    /* A block's rows would compete for one set of the cache. So gather the tile
     * in local memory, where they are spread out, and write a row at a time. */
    local T turned[WIDTH][HEIGHT + 16];
    for (size_t down = 0; down < height; down += 16)
        for (size_t along = 0; along < width; along += BLOCK_WIDTH) {
            size_t x = min(along, width - BLOCK_WIDTH);
            size_t y = min(down, height - 16);
            transpose_block(in + y * columns + x, in_step, block);
#pragma unroll
            for (int i = 0; i < VECTORS; i++)
                SIXTEEN(local, &turned[x + i][y]) = block[i];
        }
    for (size_t x = 0; x < width; x++)
        for (size_t down = 0; down < height; down += 16) {
            size_t y = min(down, height - 16);
            SIXTEEN(global, out + x * rows + y) = SIXTEEN(local, &turned[x][y]);
        }
#endif
}
#endif
