/* The CPU's shape of a pass. A group is one work-item, whose vectors hold the
 * same point of LANES butterflies. The steps work in place, in a tile that
 * stays in the cache. A build option, ROUNDS, is how often the group fills it.
 */

/* As it lies in memory, a vector holds a run of this many points. */
#define RUN (LANES / 2)

/* Take the real parts of two runs apart from the imaginary parts, and back. */
#if LANES == 16
#define UNZIP(a, b, which) (float16)(a.which, b.which)
#define ZIP(re, im) ((float16)(re, im)).s08192a3b4c5d6e7f
#define LANE_NUMBERS                                                           \
    (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#else
#define UNZIP(a, b, which) ((float16)(a, b)).which
#define ZIP(re, im) ((float8)(re, im)).s04152637
#define LANE_NUMBERS (float8)(0, 1, 2, 3, 4, 5, 6, 7)
#endif

point unzip(VECTOR a, VECTOR b)
{
    return (point){UNZIP(a, b, even), UNZIP(a, b, odd)};
}

/* A vector at any address. PoCL's vload16 and vstore16 move it in pieces. */
typedef struct __attribute__((packed)) {
    VECTOR vector;
} unaligned;
#define AT(space, address) ((space unaligned *)(address))->vector

/* Start to fetch a point of every lane. The standard's prefetch does nothing on
 * PoCL, which compiles with Clang. No address is an error. */
INLINE void expect(global const float *address)
{
#if defined __clang__ && defined __x86_64__
    for (int line = 0; line < LANES / 8; line++)
        __builtin_prefetch((char *)(uintptr_t)address + 64 * line);
#endif
}

/* Whole rows follow each other in memory, so the next tile's are fetched while
 * this one is worked on, or later ones if a tile is small. To keep the memory
 * busy all the time, the steps ask for the odd points and the transposes for
 * the even ones. */
INLINE void expect_rows(global const float *rows, uint r)
{
    expect(rows + 2 * LANES * (RADIX + 64 + r));
}

/* Steps can work in place if the points start with the digits of their numbers
 * reversed, in each axis. A step's digit has its radix as the base. */
INLINE uint digit_moved(uint r, int radix, int done)
{
    uint weight = (done < COLUMNS ? 1 : RADIX) * COLUMNS / (done * radix);
    return radix > 1 ? r / weight % radix * done : 0;
}

/* What a group works out once: the root for r / RADIX turns, and the place in
 * the tile where point r starts. */
typedef struct {
    float re[RADIX + LANES], im[RADIX + LANES];
    ushort place[RADIX];
} tables;
#define PLACE(r) (STEP_2 > 1 ? table->place[r] : (r))

INLINE void fill_tables(local tables *table)
{
    for (uint r = 0; r < RADIX; r += LANES) {
        point z = root((LANE_NUMBERS + (float)r) / RADIX);
        AT(local, table->re + r) = z.re;
        AT(local, table->im + r) = z.im;
    }
    for (uint r = 0; r < RADIX; r++)
        table->place[r] = digit_moved(r, STEP_1, 1) +
                          digit_moved(r, STEP_2, STEP_1) +
                          digit_moved(r, STEP_3, STEP_1 * STEP_2) +
                          digit_moved(r, STEP_4, STEP_1 * STEP_2 * STEP_3) +
                          digit_moved(r, STEP_5, RADIX / STEP_5);
}

INLINE void take_step(local point *tile, const local tables *table, int radix,
                      int done, global const float *in, global const float *out)
{
    for (uint handful = 0; radix > 1 && handful < RADIX / radix; handful++) {
        local point *points = tile + place_after(handful, 0, radix, done);
        uint angle = angle_of(handful, done) * (RADIX / (radix * done));
        point v[16];
        UNROLLED
        for (int i = 0; i < radix; i++) {
            v[i] = points[i * done];
            if (i > 0 && HAS_TWIDDLES(done))
                v[i] = times(
                    v[i], (point){table->re[i * angle], table->im[i * angle]});
            if (OUT_ROWS && done == 1 && i % 2 == 1)
                expect_rows(out, handful * radix + i);
            if (IN_ROWS && done == (STEP_2 > 1 ? STEP_1 : 1) && i % 2 == 1)
                expect_rows(in, handful * radix + i);
        }
        transform(v, radix);
        UNROLLED
        for (int i = 0; i < radix; i++)
            points[i * done] = v[i];
    }
}

/* Where each lane's butterfly starts, in floats. Lanes beyond the last
 * butterfly repeat it. Return whether they lie side by side, in which case the
 * first start is enough. */
INLINE bool find_starts(ulong starts[LANES], ulong first, ulong count,
                        ulong gap)
{
    bool side_by_side = modulo(first, gap) + LANES <= gap;
    for (int lane = 0; lane < (side_by_side ? 1 : LANES); lane++)
        starts[lane] = 2 * first_point(min(first + lane, count - 1), gap);
    return side_by_side;
}

/* A core can't foresee points that lie far apart, so ask for some ahead. */
#define POINTS_AHEAD 8

INLINE void read_lanes(local point *tile, const local tables *table,
                       global const float *in, ulong first, ulong count,
                       ulong gap, float sign)
{
    ulong starts[LANES];
    bool side_by_side = find_starts(starts, first, count, gap);
    for (uint r = 0; r < RADIX; r++, in += 2 * gap) {
        point z;
        if (side_by_side) {
            global const float *runs = in + starts[0];
            expect(runs + 2 * gap * POINTS_AHEAD);
            z = unzip(AT(const global, runs), AT(const global, runs + LANES));
        } else {
            float runs[2 * LANES];
            UNROLLED
            for (int lane = 0; lane < LANES; lane++)
                vstore2(vload2(0, in + starts[lane]), lane, runs);
            z = unzip(AT(private, runs), AT(private, runs + LANES));
        }
        tile[PLACE(r)] = (point){z.re, z.im * sign};
    }
}

INLINE void write_lanes(const local point *tile, global float *out, ulong first,
                        ulong count, ulong gap, float sign, float scale)
{
    ulong starts[LANES];
    bool side_by_side = find_starts(starts, first, count, gap);
    for (uint r = 0; r < RADIX; r++, out += 2 * gap) {
        VECTOR re = tile[r].re * scale, im = tile[r].im * (scale * sign);
        VECTOR runs[] = {ZIP(re.lo, im.lo), ZIP(re.hi, im.hi)};
        if (side_by_side) {
            expect(out + starts[0] + 2 * gap * POINTS_AHEAD);
            AT(global, out + starts[0]) = runs[0];
            AT(global, out + starts[0] + LANES) = runs[1];
        } else {
            UNROLLED
            for (int lane = 0; lane < LANES; lane++)
                vstore2(vload2(lane, (float *)runs), 0, out + starts[lane]);
        }
    }
}

/* Whole rows become lanes by transposing blocks of WIDTH points from each. The
 * last block may overlap the one before. In memory, a block's vectors lie PITCH
 * floats apart. */
#define WIDTH (RADIX < RUN ? RADIX : RUN)
#define PITCH (RADIX < RUN ? LANES : 2 * RADIX)
#define HAS_BLOCKS (RUN % WIDTH == 0)

/* Each round moves the lowest bit of an element's number to the top. */
INLINE void transpose(VECTOR block[LANES], int columns)
{
    UNROLLED
    for (int bit = 1; bit < columns; bit *= 2) {
        point pairs[WIDTH];
        UNROLLED
        for (int i = 0; i < WIDTH; i++)
            pairs[i] = unzip(block[2 * i], block[2 * i + 1]);
        UNROLLED
        for (int i = 0; i < WIDTH; i++) {
            block[i] = pairs[i].re;
            block[WIDTH + i] = pairs[i].im;
        }
    }
}

INLINE void read_rows(local point *tile, const local tables *table,
                      global const float *in, float sign)
{
    if (!HAS_BLOCKS)
        read_lanes(tile, table, in, 0, LANES, 1, sign);
    for (int next = 0; HAS_BLOCKS && next < RADIX; next += WIDTH) {
        int r = min(next, RADIX - WIDTH);
        VECTOR block[LANES];
        UNROLLED
        for (int i = 0; i < 2 * WIDTH; i++)
            block[i] = AT(const global, in + 2 * r + i * PITCH);
        UNROLLED
        for (int i = 0; i < WIDTH; i += 2)
            expect_rows(in, r + i);
        transpose(block, 2 * WIDTH);
        UNROLLED
        for (int i = 0; i < WIDTH; i++)
            tile[PLACE(r + i)] = (point){block[2 * i], block[2 * i + 1] * sign};
    }
}

INLINE void write_rows(const local point *tile, global float *out, float sign,
                       float scale)
{
    if (!HAS_BLOCKS)
        write_lanes(tile, out, 0, LANES, 1, sign, scale);
    for (int next = 0; HAS_BLOCKS && next < RADIX; next += WIDTH) {
        int r = min(next, RADIX - WIDTH);
        VECTOR block[LANES];
        UNROLLED
        for (int i = 0; i < WIDTH; i++) {
            block[2 * i] = tile[r + i].re * scale;
            block[2 * i + 1] = tile[r + i].im * (scale * sign);
        }
        UNROLLED
        for (int i = 0; i < WIDTH; i += 2)
            expect_rows(out, r + i);
        transpose(block, LANES);
        UNROLLED
        for (int i = 0; i < 2 * WIDTH; i++)
            AT(global, out + 2 * r + i * PITCH) = block[i];
    }
}

/* Turn point r by r * turns, which is the product of two exact roots. */
INLINE void twiddle_between_passes(local point *tile, const local tables *table,
                                   VECTOR turns)
{
    point coarse[STEP_1];
    for (int i = 0; i < STEP_1; i++)
        coarse[i] = root(turns * (float)(i * (RADIX / STEP_1)));
    for (uint r = 0; r < RADIX / STEP_1; r++) {
        local point *handful = tile + PLACE(r);
        point fine = root(turns * (float)r);
        UNROLLED
        for (int i = 0; i < STEP_1; i++)
            handful[i] = times(handful[i], times(coarse[i], fine));
    }
}

kernel void pass(PARAMETERS)
{
    local point tile[RADIX];
    local tables table;
    fill_tables(&table);
    in_gap = IN_ROWS ? 1 : in_gap;
    out_gap = OUT_ROWS ? 1 : out_gap;
    global const float *from = (global const float *)(in + in_offset);
    global float *to = (global float *)(out + out_offset);

    ulong first = (ulong)get_group_id(0) * (ROUNDS * LANES);
    ulong end = min(first + ROUNDS * LANES, count);
    for (; first < end; first += LANES) {
        global const float *in_rows = from + 2 * RADIX * first;
        global float *out_rows = to + 2 * RADIX * first;
        bool full = first + LANES <= count;
        if (IN_ROWS && full)
            read_rows(tile, &table, in_rows, sign);
        else
            read_lanes(tile, &table, from, first, count, in_gap, sign);

        if (IS_LATER_PASS) {
            float turns[LANES];
            for (int lane = 0; lane < LANES; lane++)
                turns[lane] = TURNS(min(first + lane, count - 1));
            twiddle_between_passes(tile, &table, AT(private, turns));
        }
        take_step(tile, &table, STEP_1, 1, in_rows, out_rows);
        take_step(tile, &table, STEP_2, STEP_1, in_rows, out_rows);
        take_step(tile, &table, STEP_3, STEP_1 * STEP_2, 0, 0);
        take_step(tile, &table, STEP_4, STEP_1 * STEP_2 * STEP_3, 0, 0);
        take_step(tile, &table, STEP_5, RADIX / STEP_5, 0, 0);

        if (OUT_ROWS && full)
            write_rows(tile, out_rows, sign, scale);
        else
            write_lanes(tile, to, first, count, out_gap, sign, scale);
    }
}
