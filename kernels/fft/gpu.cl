/* The GPU's shape of a pass. A team of work-items shares each butterfly. They
 * keep its points in registers, and exchange them through a tile of local
 * memory between one step and the next.
 *
 * More build options:
 *   TEAM         how many members share a butterfly's handfuls
 *   EACH         the most points that a member holds
 *   SHORT_ROWS, LONG_ROWS   1 for such rows: see below */

#define ITEMS (LANES * TEAM)
#define LAST_STEP                                                              \
    (STEP_5 > 1   ? STEP_5                                                     \
     : STEP_4 > 1 ? STEP_4                                                     \
     : STEP_3 > 1 ? STEP_3                                                     \
     : STEP_2 > 1 ? STEP_2                                                     \
                  : STEP_1)

/* In a step, member t of the team takes the handfuls t, t + TEAM and so on, and
 * keeps them one after another in v. Some members may have one fewer. */
#define HANDFULS(radix) ((RADIX / (radix) + TEAM - 1) / TEAM)
#define HELD(radix) (HANDFULS(radix) * (radix))

INLINE uint handful_of(uint t, int i, int radix)
{
    return t + i / radix * TEAM;
}

/* Whether v[i] is in use. The first test is a constant, and usually settles it.
 */
INLINE bool holds(uint t, int i, int radix)
{
    return handful_of(TEAM - 1, i, radix) < RADIX / radix ||
           handful_of(t, i, radix) < RADIX / radix;
}

/* Where in the butterfly v[i] is before a step that finds transforms of `done`
 * points, and after the last step. Until a plane's rows are finished, each
 * handful stays within one of them. */
INLINE uint place_before(uint t, int i, int radix, int done)
{
    uint handful = handful_of(t, i, radix);
    if (COLUMNS == RADIX || done >= COLUMNS)
        return handful + i % radix * (RADIX / radix);
    uint gap = COLUMNS / radix;
    return handful / gap * COLUMNS + handful % gap + i % radix * gap;
}

INLINE void take_step(point v[EACH], uint t, int radix, int done)
{
    UNROLLED
    for (int i = 0; i < HELD(radix); i += radix) {
        if (!holds(t, i, radix))
            continue;
        uint angle = angle_of(handful_of(t, i, radix), done);
        if (HAS_TWIDDLES(done))
            twiddle(v + i, radix, radix, 1, angle * (1.0f / (radix * done)));
        transform(v + i, radix);
    }
}

/* Turn point r of a butterfly by r * turns, before its first step. The three
 * parts are the three terms of place_before. */
INLINE void twiddle_between_passes(point v[EACH], uint t, float turns)
{
    twiddle(v, HELD(STEP_1), STEP_1, 1, turns * (RADIX / STEP_1));
    twiddle(v, HELD(STEP_1), HANDFULS(STEP_1), STEP_1, turns * TEAM);
    point start = root(turns * (float)t);
    UNROLLED
    for (int i = 0; i < HELD(STEP_1); i++)
        v[i] = times(v[i], start);
}

/* The tile has no room for the whole points of LONG_ROWS. So their real parts
 * pass through it first, and then their imaginary parts. */
#if LONG_ROWS
#define PARTS 2
typedef float cell;
#define GET(p, part) ((part) ? (p).im : (p).re)
#define SET(p, part, z)                                                        \
    (p) = (part) ? (point){(p).re, z} : (point)                                \
    {                                                                          \
        z, (p).im                                                              \
    }
#else
#define PARTS 1
typedef float2 cell;
#define GET(p, part) (float2)((p).re, (p).im)
#define SET(p, part, z)                                                        \
    (p) = (point)                                                              \
    {                                                                          \
        (z).x, (z).y                                                           \
    }
#endif

/* A first step's results lie its radix apart. Where that would crowd a few of
 * the banks, gaps in the tile spread them. */
#define PADDED (STEP_1 % 4 == 0 || RADIX % 32 == 0)
#define BANKS (16 * PARTS) /* in cells */
#define SPREAD(i) ((i) + PADDED * (i) / (STEP_1 > BANKS ? STEP_1 : BANKS))

/* Where neighbouring work-items take different lanes, each lane needs SHARE
 * banks of its own. So the pitch is an odd multiple of that. */
#define SHARE (SHORT_ROWS || LANES > BANKS ? 1 : BANKS / LANES)
#define PITCH                                                                  \
    (IN_ROWS && !SHORT_ROWS                                                    \
         ? SPREAD(RADIX)                                                       \
         : ((SPREAD(RADIX) + SHARE - 1) / SHARE | 1) * SHARE)
#define TILE(lane, i) tile[(lane)*PITCH + SPREAD(i)]

/* Neighbouring work-items take what lies side by side in global memory: either
 * the points of one butterfly, or the same point of several. */
#define LANE(rows) ((rows) ? me / TEAM : me % LANES)
#define MEMBER(rows) ((rows) ? me % TEAM : me / LANES)

/* Hand the results of a step of radix `before` round the team, through the
 * tile, and take the next step. `done` is what that earlier step found. */
INLINE void next_step(point v[EACH], local cell *tile, int done, int before,
                      int radix)
{
    if (radix == 1)
        return;
    uint me = get_local_id(0), lane = LANE(OUT_ROWS), t = MEMBER(OUT_ROWS);
    uint old_lane = done == 1 ? LANE(IN_ROWS) : lane;
    uint old_t = done == 1 ? MEMBER(IN_ROWS) : t;
    UNROLLED
    for (int part = 0; part < PARTS; part++) {
        if (done > 1 || part > 0 || SHORT_ROWS)
            barrier(CLK_LOCAL_MEM_FENCE); /* all have read the tile */
        UNROLLED
        for (int i = 0; i < HELD(before); i++) {
            uint place = place_after(handful_of(old_t, i, before), i % before,
                                     before, done);
            if (holds(old_t, i, before))
                TILE(old_lane, place) = GET(v[i], part);
        }
        /* The global fence lets a pass write over its input. */
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        UNROLLED
        for (int i = 0; i < HELD(radix); i++) {
            uint place = place_before(t, i, radix, done * before);
            cell z = holds(t, i, radix) ? TILE(lane, place) : 0;
            SET(v[i], part, z);
        }
    }
    take_step(v, t, radix, done * before);
}

/* A small team would take a few bytes from each of many lines. So the whole
 * group copies SHORT_ROWS to the tile and back, and the teams work on that. */
#if SHORT_ROWS
#define READ(i) TILE(lane, start + (i))
#define WRITE(i) TILE(lane, t + (i))
#define COPIES ((RADIX + TEAM - 1) / TEAM) /* by each work-item */

INLINE void copy_in(local cell *tile, global const float2 *in, uint points)
{
    float2 fetched[COPIES]; /* so that all the loads are under way at once */
    UNROLLED
    for (uint n = 0, i = get_local_id(0); n < COPIES; n++, i += ITEMS)
        fetched[n] = i < points ? in[i] : 0;
    UNROLLED
    for (uint n = 0, i = get_local_id(0); n < COPIES; n++, i += ITEMS)
        if (i < points)
            TILE(i / RADIX, i % RADIX) = fetched[n];
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void copy_out(local cell *tile, global float2 *out, uint points)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED
    for (uint n = 0, i = get_local_id(0); n < COPIES; n++, i += ITEMS)
        if (i < points)
            out[i] = TILE(i / RADIX, i % RADIX);
}
#else
#define READ(i) in[(i)*in_gap]
#define WRITE(i) out[(i)*out_gap]
#endif

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void pass(PARAMETERS)
{
    local cell tile[STEP_2 > 1 || SHORT_ROWS ? LANES * PITCH : 1];
    uint me = get_local_id(0), lane = LANE(IN_ROWS), t = MEMBER(IN_ROWS);
    uint start = place_before(t, 0, STEP_1, 1);
    ulong group = get_group_id(0);
    ulong first = (backwards ? get_num_groups(0) - 1 - group : group) * LANES;
    ulong j = min(first + lane, count - 1); /* spare lanes repeat the last */
    in_gap = IN_ROWS ? 1 : in_gap;
    out_gap = OUT_ROWS ? 1 : out_gap;

#if SHORT_ROWS
    uint copied = min(count - first, (ulong)LANES) * RADIX;
    copy_in(tile, in + in_offset + first * RADIX, copied);
#else
    /* With no barrier, a spare lane could read while the last one writes. */
    if (STEP_2 == 1 && first + lane >= count)
        return;
    in += in_offset + first_point(j, in_gap) + start * in_gap;
#endif
    point v[EACH];
    UNROLLED
    for (int i = 0; i < HELD(STEP_1); i++) {
        uint further = place_before(t, i, STEP_1, 1) - start;
        float2 z = holds(t, i, STEP_1) ? READ(further) : 0;
        v[i] = (point){z.x, z.y * sign};
    }
    if (IS_LATER_PASS)
        twiddle_between_passes(v, t, TURNS(j));
    take_step(v, t, STEP_1, 1);
    next_step(v, tile, 1, STEP_1, STEP_2);
    next_step(v, tile, STEP_1, STEP_2, STEP_3);
    next_step(v, tile, STEP_1 * STEP_2, STEP_3, STEP_4);
    next_step(v, tile, STEP_1 * STEP_2 * STEP_3, STEP_4, STEP_5);

    lane = LANE(OUT_ROWS);
    t = MEMBER(OUT_ROWS);
    j = first + lane;
    out += out_offset +
           (SHORT_ROWS ? first * RADIX : first_point(j, out_gap) + t * out_gap);
    if (j < count) {
        UNROLLED
        for (int i = 0; i < HELD(LAST_STEP); i++)
            if (holds(t, i, LAST_STEP))
                WRITE(place_before(0, i, LAST_STEP, RADIX)) =
                    (float2)(v[i].re * scale, v[i].im * (scale * sign));
    }
#if SHORT_ROWS
    copy_out(tile, out, copied);
#endif
}
