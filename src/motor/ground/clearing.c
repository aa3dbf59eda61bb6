#include "motor/ground/clearing.h"

#include "motor/ground/place.h"

/* In metres: how far the sole may be off the face, and must be from its edges. */
#define OFF_FACE 5e-5f
#define INSIDE_EDGES 1e-3f

/* Of the steepest bank that may rise from a face's edges: 20 degrees. */
#define BANK_SINE 0.342f
#define BANK_COSINE 0.9397f

/* Of two capsules that are as low as each other to within this, the first has the sole. */
#define SAME_DEPTH 1e-5f

/* In radians: a capsule that leans less than this from the ground lies along it. */
#define MIN_LEAN 0.01f

/* A survey costs about as much as two probes, so it must spare at least this many. */
#define WORTHWHILE_STRIDES 3
/* Substeps to wait after one that did not. The wait doubles for as long as none does. */
#define SHORTEST_WAIT 6
#define LONGEST_WAIT 96

/* In metres. It looks further where it finds few triangles, and none in the way. */
#define MIN_RANGE 0.5f
#define MAX_RANGE 8.0f
#define FEW_TRIANGLES 16
#define MANY_TRIANGLES 64

Sole shape_sole(const MoveContext *context) {
    const Motor *motor = context->motor;
    const Axes *axes = &motor->axes;
    vec3s normal = motor->ground.normal;
    vec3s own = axes_undo(axes, normal);
    const Capsule *lowest = motor->shape.capsules;
    const vec3s *center = &lowest->a;
    float least = INFINITY;
    for (const Capsule *c = lowest; c < motor->shape.capsules + motor->shape.count; c++) {
        float at_a = glms_vec3_dot(own, c->a), at_b = glms_vec3_dot(own, c->b);
        float height = glm_min(at_a, at_b) - c->radius;
        if (height >= least - SAME_DEPTH) continue;
        least = height, lowest = c, center = at_b < at_a ? &c->b : &c->a;
    }
    vec3s axis = glms_vec3_sub(lowest->b, lowest->a);
    float rise = glms_vec3_dot(own, axis), length_squared = glms_vec3_norm2(axis);
    return (Sole){
        vec3_add_scaled(axes_apply(axes, *center), normal, -(lowest->radius + context->skin)),
        rise * rise >= MIN_LEAN * MIN_LEAN * length_squared};
}

/* A motor as its floor sees it, in that body's coordinates. */
typedef struct Standing {
    Point feet;
    vec3s up, normal; /* its own, and its ground's */
    vec3s move, sole; /* as for clearing_bears */
} Standing;

static inline __attribute__((always_inline)) Standing
standing_on(const Body *floor, const Motor *motor, vec3s move, vec3s sole) {
    const Pose *pose = &floor->pose;
    if (!rotation_turns(floor->pose.rotation))
        return (Standing){point_subtract(motor->position, pose->position), motor->axes.up,
                          motor->ground.normal, move, sole};
    versors turn = pose->rotation;
    return (Standing){pose_to_local(pose, motor->position), unrotate(turn, motor->axes.up),
                      unrotate(turn, motor->ground.normal), unrotate(turn, move),
                      unrotate(turn, sole)};
}

/* Whether nothing that rises above the clearing's face is near the shape, even `spare` further on.
 * `feet` is from the clearing's origin. */
static inline __attribute__((always_inline)) bool
is_within(const Motor *motor, const Standing *standing, vec3s feet, float spare) {
    const Clearing *clearing = &motor->cache.clearing;
    const Capsule *core = &motor->derived.core;
    float leeway = clearing->leeway - spare, length = core->b.y - core->a.y;
    float lever = glm_max(motor->derived.extent, 1);
    /* The sole was found by the ground's normal, whose error grows along the shape. */
    float tilt = glms_vec3_distance2(facet_normal(&clearing->facet), standing->normal);
    return leeway > 0 &&
           glms_vec3_norm2(vec3_add_scaled(feet, standing->up, core->a.y)) <= leeway * leeway &&
           glms_vec3_distance2(standing->up, clearing->up) * length * length < TOUCH * TOUCH &&
           tilt * lever * lever < OFF_FACE * OFF_FACE / 4;
}

/* Whether everything near the motor is at rest as its floor sees it, as a clearing takes it to be.
 */
static inline bool is_all_still_around(const MoveContext *context) {
    const Motor *motor = context->motor;
    float reach = motor->derived.extent + max_substep(context) + 2 * CONTACT_MARGIN;
    return motor->cache.rides_alone ||
           (!motor->attached_body &&
            !space_has_moving_bodies_near(context->space, &motor->position, reach));
}

bool clearing_bears(const MoveContext *context, vec3s move, vec3s sole) {
    const Motor *motor = context->motor;
    const Clearing *clearing = &motor->cache.clearing;
    const Body *floor = motor->cache.floor;
    if (clearing->body != motor->ground.body || clearing->leeway <= 0) return false;
    Standing standing = standing_on(floor, motor, move, sole);
    vec3s feet = glms_vec3_add(point_offset(clearing->origin, standing.feet), standing.move);
    Quad distances = facet_distances(&clearing->facet, glms_vec3_add(feet, standing.sole));
    const Quad low = {INSIDE_EDGES, INSIDE_EDGES, INSIDE_EDGES, -OFF_FACE};
    const Quad high = {INFINITY, INFINITY, INFINITY, OFF_FACE};
    Quad on_facet = quad_where(quad_at_most(low, distances), quad_at_most(distances, high));
    return quad_mask(on_facet) == 0xf && is_within(motor, &standing, feet, 0) &&
           is_all_still_around(context);
}

/* Takes the edges of another face. False unless it lies in the clearing's plane. */
static bool cross_to(Motor *motor, const Facet *next) {
    Clearing *clearing = &motor->cache.clearing;
    float tilt = glms_vec3_distance(facet_normal(next), facet_normal(&clearing->facet));
    float step = next->planes[3][FACET_FACE] - clearing->facet.planes[3][FACET_FACE];
    if (fabsf(step) + tilt * (clearing->leeway + motor->derived.extent) > FACET_FLUSH) return false;
    for (int row = 0; row < 4; row++)
        for (int edge = 0; edge < FACET_FACE; edge++)
            clearing->facet.planes[row][edge] = next->planes[row][edge];
    return true;
}

/* The face's plane, and one that rises from each of its edges. */
static Facet banks_around(const Facet *facet) {
    Facet banks = *facet;
    for (int row = 0; row < 4; row++)
        for (int edge = 0; edge < FACET_FACE; edge++)
            banks.planes[row][edge] =
                BANK_SINE * facet->planes[row][edge] + BANK_COSINE * facet->planes[row][FACET_FACE];
    return banks;
}

/* Draws the edges in, so that a shape whose sole is inside them does not touch those banks. */
static void keep_off_banks(Clearing *clearing, float radius) {
    float inset = ((radius + SKIN) * (1 - BANK_COSINE) + WALL_RANGE + PRESS) / BANK_SINE;
    for (int edge = 0; edge < FACET_FACE; edge++) clearing->facet.planes[3][edge] -= inset;
}

static bool gather_within(MoveContext *context, const Body *floor, Capsule region) {
    versors turn = floor->pose.rotation;
    NearbyQuery query = context->query;
    query.frame = (Frame){pose_to_world(&floor->pose, context->motor->cache.clearing.origin),
                          rotate(turn, vec3_of(1, 0, 0)), rotate(turn, vec3_of(0, 1, 0)),
                          rotate(turn, vec3_of(0, 0, 1))};
    query.aligned = !rotation_turns(floor->pose.rotation);
    query.region = region;
    return nearby_gather(context->nearby, context->space, NULL, &query);
}

/* Finds how far the shape could go, up to the clearing's range, before it neared anything above the
 * face, or else above its banks. What it finds also sets the next range. */
static void measure_leeway(MoveContext *context, const Body *floor, Clearing *clearing) {
    const MotorDerived *derived = &context->motor->derived;
    const Capsule *core = &derived->core;
    Capsule axis = {.b = glms_vec3_scale(clearing->up, core->b.y - core->a.y)};
    float reach = core->radius + SKIN + CONTACT_MARGIN, range = clearing->range;
    if (!gather_within(context, floor, (Capsule){axis.a, axis.b, reach + range})) return;
    Facet banks = banks_around(&clearing->facet);
    Headroom room = nearby_headroom(context->nearby, &axis, &banks);
    float flat = glm_min(room.over_face - reach, range),
          banked = glm_min(room.over_all - reach, range);
    /* Only the ball that a shape stands on is kept off the banks. */
    bool stands_clear = derived->upright &&
                        glms_vec3_dot(clearing->up, facet_normal(&clearing->facet)) > 2 * BANK_SINE;
    clearing->banked = stands_clear && banked > 2 * flat;
    clearing->leeway = clearing->banked ? banked : flat;
    if (clearing->banked) keep_off_banks(clearing, core->radius);

    size_t found = nearby_triangle_count(context->nearby);
    if (found > MANY_TRIANGLES || clearing->leeway < range / 2)
        clearing->range *= 0.6f;
    else if (found < FEW_TRIANGLES && clearing->leeway == range)
        clearing->range *= 1.5f;
}

static void set_wait(Clearing *clearing, bool was_worthwhile) {
    int longer = clearing->last_wait ? 2 * clearing->last_wait : SHORTEST_WAIT;
    if (longer > LONGEST_WAIT) longer = LONGEST_WAIT;
    clearing->last_wait = clearing->wait = was_worthwhile ? 0 : (uint8_t)longer;
}

void clearing_survey(MoveContext *context, uint32_t triangle, float substep) {
    Motor *motor = context->motor;
    Clearing *clearing = &motor->cache.clearing;
    const Body *floor = motor->cache.floor;
    if (clearing->wait > 0) {
        clearing->wait--;
        return;
    }
    if (!is_all_still_around(context)) return;
    const Space *space = context->space;
    Standing standing = standing_on(floor, motor, glms_vec3_zero(), glms_vec3_zero());
    /* A thin face's normal is too uncertain. */
    float worthwhile = WORTHWHILE_STRIDES * substep, min_radius = glm_max(worthwhile, 0.05f);
    bool is_near =
        clearing->body == floor->id &&
        is_within(motor, &standing, point_offset(clearing->origin, standing.feet), substep);
    if (is_near && clearing->triangle == triangle) return;
    clearing->triangle = triangle;
    Facet next;
    if (is_near && !clearing->banked &&
        space_facet(space, floor->id, triangle, clearing->origin, standing.normal, min_radius,
                    &next) &&
        cross_to(motor, &next))
        return;
    clearing->origin = point_along(standing.feet, standing.up, motor->derived.core.a.y);
    clearing->up = standing.up;
    clearing->range = glm_clamp(clearing->range, MIN_RANGE, MAX_RANGE);
    clearing->body = floor->id;
    clearing->leeway = 0;
    if (space_facet(space, floor->id, triangle, clearing->origin, standing.normal, min_radius,
                    &clearing->facet))
        measure_leeway(context, floor, clearing);
    set_wait(clearing, clearing->leeway >= worthwhile);
}
