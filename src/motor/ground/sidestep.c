#include "motor/ground/sidestep.h"

/* In each lane: a shift is free where separation + x * shift.x + z * shift.z >= 0. */
typedef struct Lines {
    Quad x, z, separation;
} Lines;

/* The plane that the feet move in, by its vectors in the world, the same in every lane. */
typedef struct Slope {
    Quads up, target;
    Quads x, z; /* moves along it that are a metre along the move context's axes, seen from above */
} Slope;

/* Spare lanes repeat the last separating plane. */
static inline Lines lines_of(const MoveContext *context, const Slope *slope, size_t first) {
    const SeparatingPlane *separating = context->separating.items + first;
    size_t more = context->separating.count - 1 - first;
    Quads plane = quads_load(&separating->normal, &separating[more < 1 ? more : 1].normal,
                             &separating[more < 2 ? more : 2].normal,
                             &separating[more < 3 ? more : 3].normal);
    Quad rise = quads_dot(plane, slope->up);
    Quad axis = quad_min(rise * context->capsules->a.y, rise * context->capsules->b.y);
    return (Lines){quads_dot(plane, slope->x), quads_dot(plane, slope->z),
                   plane.w + axis + quads_dot(plane, slope->target)};
}

/* In each lane: the part of a line that keeps some others, measured along it from its foot. */
typedef struct Stretch {
    Lines line;
    Quad foot_x, foot_z; /* its nearest point */
    Quad low, high;
} Stretch;

static inline void keep_behind(Stretch *stretch, Lines other) {
    const Quad zero = quad_fill(0), endless = quad_fill(INFINITY);
    /* Without the allowance, rounding would make parallel lines cross. */
    Quad separation = other.separation + SOLVER_TOLERANCE / 2 +
                      (other.x * stretch->foot_x + other.z * stretch->foot_z);
    /* A parallel line has a rate of +0, and so an infinite bound of the right sign. */
    Quad rate = other.z * stretch->line.x - other.x * stretch->line.z + zero;
    Quad bound = separation * (-1.0f / rate),
         side = quad_choose(quad_below(rate, zero), -endless, endless);
    stretch->low = quad_max(quad_min(side, bound), stretch->low);
    stretch->high = quad_min(quad_max(side, bound), stretch->high);
}

/* With the lines of each other lane. */
static inline void keep_behind_turns(Stretch *stretch, Lines other) {
    for (int turn = 1; turn < QUAD_LANES; turn++) {
        other = (Lines){quad_turned(other.x), quad_turned(other.z), quad_turned(other.separation)};
        keep_behind(stretch, other);
    }
}

typedef struct Shift {
    float x, z, square;
} Shift;

/* The least shift onto one of `own` that keeps them all, and `more` unless that is NULL. Its square
 * is infinite if there is none. */
static inline __attribute__((always_inline)) Shift least_shift(Lines own, const Lines *more) {
    const Quad zero = quad_fill(0), endless = quad_fill(INFINITY);
    Quad square = own.x * own.x + own.z * own.z, reach = -own.separation / square;
    Stretch stretch = {own, own.x * reach, own.z * reach, -endless, endless};
    keep_behind_turns(&stretch, own);
    if (more) keep_behind(&stretch, *more), keep_behind_turns(&stretch, *more);
    Quad along = quad_min(quad_max(stretch.low, zero), stretch.high);
    Quad x = stretch.foot_x - own.z * along, z = stretch.foot_z + own.x * along;
    Quad in_the_way =
        quad_where(quad_below(own.separation, zero), quad_below(quad_fill(1e-8f), square));
    Quad worst =
        quad_choose(quad_where(in_the_way, quad_at_most(stretch.low, stretch.high)), zero, endless);
    Quad squares = quad_min(x * x + z * z + worst, endless);
    unsigned lane = quad_least_lane(squares);
    return (Shift){x[lane], z[lane], squares[lane]};
}

static inline bool any_broken(Lines lines) {
    return quad_mask(quad_below(lines.separation, quad_fill(-SOLVER_TOLERANCE)));
}

static Shift least_shift_of_many(Lines first, Lines second) {
    if (!any_broken(first) && !any_broken(second)) return (Shift){0};
    Shift a = least_shift(first, &second), b = least_shift(second, &first);
    return b.square < a.square ? b : a;
}

bool sidestep(const MoveContext *context, const vec3s *move, vec3s *at) {
    if (context->separating.count > 2 * QUAD_LANES) return false;
    const Frame *frame = &context->query.frame;
    vec3s ground = to_local(context, context->motor->ground.normal);
    float rise_x = -ground.x / ground.y, rise_z = -ground.z / ground.y;
    Slope slope = {quads_fill(frame->y), quads_fill(*move),
                   quads_fill(vec3_add_scaled(frame->x, frame->y, rise_x)),
                   quads_fill(vec3_add_scaled(frame->z, frame->y, rise_z))};
    Lines lines = lines_of(context, &slope, 0);
    bool many = context->separating.count > QUAD_LANES;
    if (!many && !any_broken(lines)) return true;
    Shift shift = many ? least_shift_of_many(lines, lines_of(context, &slope, QUAD_LANES))
                       : least_shift(lines, NULL);
    if (shift.square == INFINITY) return false;
    *at = glms_vec3_add(*at, vec3_of(shift.x, rise_x * shift.x + rise_z * shift.z, shift.z));
    return true;
}
