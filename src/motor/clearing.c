#include "motor/clearing.h"

#include "motor/walk.h"

/* In metres: how far the sole may be off the face, other things above it, and the sole must be from
 * its edges. */
#define OFF_FACE 5e-5f
#define ABOVE_FACE 3e-5f
#define INSIDE_EDGES 1e-3f

/* Of two balls that are as low as each other to within this, the first is the sole. */
#define SAME_DEPTH 1e-5f

/* A survey costs about as much as two probes, so it must spare at least this many. */
#define WORTHWHILE_STRIDES 3
/* Strides to wait after one that did not. The wait doubles for as long as none does. */
#define SHORTEST_WAIT 6
#define LONGEST_WAIT 96

/* In metres. It looks further where it finds few triangles. */
#define MIN_RANGE 0.5f
#define MAX_RANGE 8.0f
#define FEW_TRIANGLES 16
#define MANY_TRIANGLES 64

vec3s shape_sole(const Mover *mover) {
    const Motor *motor = mover->motor;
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
        least = height, lowest = c, center = at_b < at_a - SAME_DEPTH ? &c->b : &c->a;
    }
    return vec3_add_scaled(axes_apply(axes, *center), normal, -(lowest->radius + mover->skin));
}

/* From the clearing's origin. */
static inline vec3s feet_after(const Motor *motor, vec3s move) {
    return glms_vec3_add(point_offset(motor->cache.clearing.origin, motor->position), move);
}

static inline vec3s core_base(const Motor *motor) {
    return glms_vec3_scale(motor->axes.up, motor->derived.core.a.y);
}

/* Whether nothing that rises above the clearing's face is near the shape, even `spare` further on.
 */
static inline bool is_within(const Mover *mover, vec3s feet, float spare) {
    const Motor *motor = mover->motor;
    const Clearing *clearing = &motor->cache.clearing;
    float leeway = clearing->leeway - spare;
    if (leeway <= 0 || glms_vec3_norm2(glms_vec3_add(feet, core_base(motor))) > leeway * leeway ||
        (motor->derived.upright && !glms_vec3_eqv(motor->axes.up, clearing->up)))
        return false;
    /* The sole was found by the ground's normal, whose error grows along the shape. */
    vec3s tilt = glms_vec3_sub(facet_normal(&clearing->facet), motor->ground.normal);
    float lever = glm_max(motor->derived.extent, 1);
    return glms_vec3_norm2(tilt) * lever * lever < OFF_FACE * OFF_FACE / 4 && !motor->attached_body;
}

static inline bool is_near_movers(const Mover *mover, vec3s move) {
    const Motor *motor = mover->motor;
    return space_has_movers_near(mover->crowd->space, &motor->position,
                                 motor->derived.extent + glms_vec3_norm(move) + 2 * REACH_MARGIN);
}

bool clearing_bears(const Mover *mover, vec3s move, vec3s sole) {
    const Motor *motor = mover->motor;
    const Clearing *clearing = &motor->cache.clearing;
    if (clearing->body != motor->ground.body) return false;
    vec3s feet = feet_after(motor, move);
    Quad distances = facet_distances(&clearing->facet, glms_vec3_add(feet, sole));
    const Quad low = {INSIDE_EDGES, INSIDE_EDGES, INSIDE_EDGES, -OFF_FACE};
    const Quad high = {INFINITY, INFINITY, INFINITY, OFF_FACE};
    return quad_mask(quad_where(quad_at_most(low, distances), quad_at_most(distances, high))) ==
               0xf &&
           is_within(mover, feet, 0) && !is_near_movers(mover, move);
}

/* Takes the next face of the same flat ground. False if this one is not that. */
static bool cross_to(const Mover *mover, const Contact *floor, float min_radius) {
    Motor *motor = mover->motor;
    Clearing *clearing = &motor->cache.clearing;
    Facet next;
    if (!space_facet(mover->crowd->space, floor->body, floor->triangle, clearing->origin,
                     motor->ground.normal, min_radius, &next))
        return false;
    vec3s tilt = glms_vec3_sub(facet_normal(&next), facet_normal(&clearing->facet));
    float step = next.planes[3][FACET_FACE] - clearing->facet.planes[3][FACET_FACE];
    if (fabsf(step) + glms_vec3_norm(tilt) * (clearing->leeway + motor->derived.extent) >
        ABOVE_FACE)
        return false;
    for (int row = 0; row < 4; row++)
        for (int edge = 0; edge < FACET_FACE; edge++)
            clearing->facet.planes[row][edge] = next.planes[row][edge];
    clearing->body = floor->body;
    return true;
}

/* How far the shape could go, up to the clearing's range, before it neared anything above the face.
 */
static float measure_leeway(Mover *mover, Clearing *clearing) {
    const Motor *motor = mover->motor;
    const Capsule *core = &motor->derived.core;
    Capsule axis = {.b = glms_vec3_scale(motor->axes.up, core->b.y - core->a.y)};
    float reach = core->radius + SKIN + REACH_MARGIN + PRESS;
    NearbyQuery query = mover->query;
    query.frame = (Frame){clearing->origin, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    query.aligned = true;
    query.region = (Capsule){axis.a, axis.b, reach + clearing->range};
    if (!nearby_gather(mover->nearby, mover->crowd->space, NULL, &query)) return 0;
    float distance = nearby_distance_above(mover->nearby, &axis, facet_normal(&clearing->facet),
                                           ABOVE_FACE - clearing->facet.planes[3][FACET_FACE]);
    float leeway = glm_min(distance - reach, clearing->range);
    size_t found = nearby_triangle_count(mover->nearby);
    clearing->range *= found > MANY_TRIANGLES ? 0.7f : found < FEW_TRIANGLES ? 1.5f : 1;
    return leeway;
}

void clearing_survey(Mover *mover, const Contact *floor, float stride) {
    Motor *motor = mover->motor;
    Clearing *clearing = &motor->cache.clearing;
    if (clearing->wait > 0) {
        clearing->wait--;
        return;
    }
    float worthwhile = WORTHWHILE_STRIDES * stride;
    /* A thin face's normal is too uncertain. */
    float min_radius = glm_max(worthwhile, 0.05f);
    if (is_within(mover, feet_after(motor, glms_vec3_zero()), stride) &&
        cross_to(mover, floor, min_radius))
        return;
    *clearing = (Clearing){.origin = point_add(motor->position, core_base(motor)),
                           .up = motor->axes.up,
                           .range = glm_clamp(clearing->range, MIN_RANGE, MAX_RANGE),
                           .last_wait = clearing->last_wait};
    if (!motor->attached_body &&
        space_facet(mover->crowd->space, floor->body, floor->triangle, clearing->origin,
                    motor->ground.normal, min_radius, &clearing->facet)) {
        clearing->body = floor->body;
        clearing->leeway = measure_leeway(mover, clearing);
    }
    int longer = clearing->last_wait ? 2 * clearing->last_wait : SHORTEST_WAIT;
    clearing->last_wait = clearing->wait =
        (uint8_t)(clearing->leeway >= worthwhile ? 0 : longer < LONGEST_WAIT ? longer : LONGEST_WAIT);
}
