#include "motor/travel/stroll.h"

#include "motor/ground/clearing.h"
#include "motor/ground/rest.h"
#include "motor/ground/sidestep.h"
#include "motor/ground/walk.h"
#include "motor/state/velocity.h"
#include "motor/travel/travel.h"

/* A floor that differs from the last by less than these, in metres and radians, is the same one. */
#define SAME_FLOOR_GAP 2.8e-4f
#define SAME_FLOOR_TILT 5e-4f

/* The plane that would lift the shape most, and by how much. NULL if any is not walkable. */
static Contact *highest_floor(const MoveContext *context, float *lift) {
    Contact *highest = NULL;
    *lift = -INFINITY;
    EACH_CONTACT(contact, context->contacts) {
        if (!is_walkable(context, contact->normal)) return NULL;
        float own = (context->skin - contact->separation) / contact->normal.y;
        if (own > *lift) *lift = own, highest = contact;
    }
    return highest;
}

/* Rising or sinking onto the floor can take it over a separating plane that leans. */
static bool crosses_fence(const MoveContext *context, vec3s at) {
    const Capsule *capsule = context->capsules;
    for (size_t i = 0; i < context->separating.count; i++) {
        vec3s normal = to_local(context, context->separating.items[i].normal);
        float axis = normal.y * (normal.y < 0 ? capsule->b.y : capsule->a.y);
        if (context->separating.items[i].offset + axis + glms_vec3_dot(normal, at) <
            -2 * SOLVER_TOLERANCE)
            return true;
    }
    return false;
}

/* Each separation is left as it is at `at`, with no skin. */
static inline bool take_planes(MoveContext *context, const vec3s *at) {
    context->contacts.count = 0;
    for (int i = 0; i < context->motor->shape.count; i++)
        if (!collect_capsule_planes(context, &context->capsules[i], at,
                                    context->skin + CONTACT_MARGIN))
            return false;
    return true;
}

/* The contact by which the plane of the last ground goes on under the sole. NULL if it does not, or
 * if anything else touches the shape. */
static inline const Contact *same_floor(const MoveContext *context, vec3s sole) {
    const Ground *ground = &context->motor->ground;
    vec3s normal = to_local(context, ground->normal);
    const Contact *floor = NULL;
    EACH_CONTACT(contact, context->contacts) {
        float separation = contact->separation - context->skin;
        if (separation >= WALL_RANGE) continue;
        vec3s from_sole = glms_vec3_sub(contact->point, sole);
        if (separation < -SAME_FLOOR_GAP || glms_vec3_dot(from_sole, normal) > PRESS) return NULL;
        if (separation <= SAME_FLOOR_GAP && contact->body == ground->body &&
            within(contact->face, normal, SAME_FLOOR_TILT) &&
            glms_vec3_norm2(from_sole) < CONTACT_MARGIN * CONTACT_MARGIN &&
            (!floor || contact->on_face))
            floor = contact;
    }
    return floor;
}

/* A substep that stays on one plane, and so needs no more of a probe than to be told so. */
typedef struct Glide {
    vec3s move, sole;   /* in the world, from the feet */
    vec3s ground_shift; /* of the ground's point, along the plane */
    bool seated;        /* the sole ends on that plane */
} Glide;

static inline Glide plan_glide(const MoveContext *context, vec3s at) {
    const Motor *motor = context->motor;
    Sole sole = support_point(context);
    Glide glide = {to_world(context, at), .sole = sole.at};
    vec3s shift = glms_vec3_add(point_offset(motor->ground.point, motor->position),
                                glms_vec3_add(glide.move, glide.sole));
    float height = glms_vec3_dot(shift, motor->ground.normal);
    glide.ground_shift = vec3_add_scaled(shift, motor->ground.normal, -height);
    glide.seated = sole.is_point && fabsf(height) < SOLVER_TOLERANCE;
    return glide;
}

static inline void take_glide(MoveContext *context, const Glide *glide) {
    Motor *motor = context->motor;
    motor->position = point_add(motor->position, glide->move);
    motor->ground.point = point_add(motor->ground.point, glide->ground_shift);
    set_step_base(context, glms_vec3_dot(context->rise, to_local(context, glide->sole)));
}

/* Rises or sinks onto the highest of the planes in hand, and moves there. */
static inline bool follow_floor(MoveContext *context, vec3s at) {
    Motor *motor = context->motor;
    float lift;
    Contact *floor = highest_floor(context, &lift);
    if (!floor || fabsf(lift) > MAX_SINK || !is_within_step(context, floor)) return false;
    at.y += lift;
    if (fabsf(lift) > SOLVER_TOLERANCE && crosses_fence(context, at)) return false;
    floor->floor = true;
    set_ground(context, floor, at);
    motor->position = point_add(motor->position, to_world(context, at));
    return true;
}

typedef enum Outcome { REFUSED, GLIDED, FOLLOWED } Outcome;

static inline Outcome take_stride(MoveContext *context, const vec3s *at) {
    Glide glide = plan_glide(context, *at);
    if (glide.seated && clearing_bears(context, glide.move, glide.sole)) {
        take_glide(context, &glide);
        return GLIDED;
    }
    if (!take_planes(context, at)) return REFUSED;
    const Contact *floor =
        glide.seated ? same_floor(context, glms_vec3_add(*at, to_local(context, glide.sole)))
                     : NULL;
    if (!floor) return follow_floor(context, *at) ? FOLLOWED : REFUSED;
    take_glide(context, &glide);
    if (floor->on_face) clearing_survey(context, floor->triangle, glms_vec3_norm(*at));
    return GLIDED;
}

bool stroll(MoveContext *context, const vec3s *move) {
    Motor *motor = context->motor;
    if (!may_stroll(context)) return false;
    vec3s target = to_local(context, *move), at = target, normal = motor->ground.normal;
    float length_squared = glms_vec3_norm2(at), longest = max_substep(context);
    if (length_squared == 0 || length_squared > longest * longest) return false;
    /* SeparatingPlanes need no probe, so the floor is looked for where they leave off. */
    if (context->separating.count && !(context->erect && sidestep(context, move, &at)))
        return false;
    bool pushed = was_pushed(at, target);
    if (pushed && (!gains(at, target) || is_rebound(context, at))) {
        context->slowed = true;
        motor->velocity = glms_vec3_zero();
        walk_in_place(context, motor_snap(motor));
        return true;
    }
    Outcome outcome = take_stride(context, &at);
    if (outcome == REFUSED) return false;
    if (pushed) slow_by_push(context, target, vec3_of(at.x - target.x, 0, at.z - target.z), normal);
    if (outcome == FOLLOWED)
        motor->velocity =
            velocity_along(motor->velocity, motor->ground.normal, context->query.frame.y);
    motor->cache.resting = false;
    return true;
}
