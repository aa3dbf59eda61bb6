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
static Contact *highest_floor(const Mover *mover, float *lift) {
    Contact *highest = NULL;
    *lift = -INFINITY;
    EACH_CONTACT(contact, mover->contacts) {
        if (!mover_walkable(mover, contact->normal)) return NULL;
        float own = (mover->skin - contact->gap) / contact->normal.y;
        if (own > *lift) *lift = own, highest = contact;
    }
    return highest;
}

/* Rising or sinking onto the floor can take it over a fence that leans. */
static bool crosses_fence(const Mover *mover, vec3s at) {
    const Capsule *capsule = mover->capsules;
    for (size_t i = 0; i < mover->fences.count; i++) {
        vec3s normal = mover_local(mover, mover->fences.items[i].normal);
        float axis = normal.y * (normal.y < 0 ? capsule->b.y : capsule->a.y);
        if (mover->fences.items[i].offset + axis + glms_vec3_dot(normal, at) <
            -2 * SOLVER_TOLERANCE)
            return true;
    }
    return false;
}

/* Each gap is left as it is at `at`, with no skin. */
static inline bool take_planes(Mover *mover, const vec3s *at) {
    mover->contacts.count = 0;
    for (int i = 0; i < mover->motor->shape.count; i++)
        if (!mover_take_planes(mover, &mover->capsules[i], at, mover->skin + REACH_MARGIN))
            return false;
    return true;
}

/* The contact by which the plane of the last ground goes on under the sole. NULL if it does not, or
 * if anything else touches the shape. */
static inline const Contact *same_floor(const Mover *mover, vec3s sole) {
    const Ground *ground = &mover->motor->ground;
    vec3s normal = mover_local(mover, ground->normal);
    const Contact *floor = NULL;
    EACH_CONTACT(contact, mover->contacts) {
        float slack = contact->gap - mover->skin;
        if (slack >= WALL_RANGE) continue;
        vec3s from_sole = glms_vec3_sub(contact->point, sole);
        if (slack < -SAME_FLOOR_GAP || glms_vec3_dot(from_sole, normal) > PRESS) return NULL;
        if (slack <= SAME_FLOOR_GAP && contact->body == ground->body &&
            within(contact->face, normal, SAME_FLOOR_TILT) &&
            glms_vec3_norm2(from_sole) < REACH_MARGIN * REACH_MARGIN &&
            (!floor || contact->on_face))
            floor = contact;
    }
    return floor;
}

/* A stride that stays on one plane, and so needs no more of a probe than to be told so. */
typedef struct Glide {
    vec3s move, sole;   /* in the world, from the feet */
    vec3s ground_shift; /* of the ground's point, along the plane */
    bool seated;        /* the sole ends on that plane */
} Glide;

static inline Glide plan_glide(const Mover *mover, vec3s at) {
    const Motor *motor = mover->motor;
    Sole sole = mover_sole(mover);
    Glide glide = {mover_world(mover, at), .sole = sole.at};
    vec3s shift = glms_vec3_add(point_offset(motor->ground.point, motor->position),
                                glms_vec3_add(glide.move, glide.sole));
    float height = glms_vec3_dot(shift, motor->ground.normal);
    glide.ground_shift = vec3_add_scaled(shift, motor->ground.normal, -height);
    glide.seated = sole.is_point && fabsf(height) < SOLVER_TOLERANCE;
    return glide;
}

static inline void take_glide(Mover *mover, const Glide *glide) {
    Motor *motor = mover->motor;
    motor->position = point_add(motor->position, glide->move);
    motor->ground.point = point_add(motor->ground.point, glide->ground_shift);
    mover_set_footing(mover, glms_vec3_dot(mover->rise, mover_local(mover, glide->sole)));
}

/* Rises or sinks onto the highest of the planes in hand, and moves there. */
static inline bool follow_floor(Mover *mover, vec3s at) {
    Motor *motor = mover->motor;
    float lift;
    Contact *floor = highest_floor(mover, &lift);
    if (!floor || fabsf(lift) > MAX_SINK || !mover_within_step(mover, floor)) return false;
    at.y += lift;
    if (fabsf(lift) > SOLVER_TOLERANCE && crosses_fence(mover, at)) return false;
    floor->floor = true;
    mover_stand(mover, floor, at);
    motor->position = point_add(motor->position, mover_world(mover, at));
    return true;
}

typedef enum Outcome { REFUSED, GLIDED, FOLLOWED } Outcome;

static inline Outcome take_stride(Mover *mover, const vec3s *at) {
    Glide glide = plan_glide(mover, *at);
    if (glide.seated && clearing_bears(mover, glide.move, glide.sole)) {
        take_glide(mover, &glide);
        return GLIDED;
    }
    if (!take_planes(mover, at)) return REFUSED;
    const Contact *floor =
        glide.seated ? same_floor(mover, glms_vec3_add(*at, mover_local(mover, glide.sole))) : NULL;
    if (!floor) return follow_floor(mover, *at) ? FOLLOWED : REFUSED;
    take_glide(mover, &glide);
    if (floor->on_face) clearing_survey(mover, floor->triangle, glms_vec3_norm(*at));
    return GLIDED;
}

bool stroll(Mover *mover, const vec3s *move) {
    Motor *motor = mover->motor;
    if (!may_stroll(mover)) return false;
    vec3s target = mover_local(mover, *move), at = target, normal = motor->ground.normal;
    float length_squared = glms_vec3_norm2(at), longest = mover_max_stride(mover);
    if (length_squared == 0 || length_squared > longest * longest) return false;
    /* Fences need no probe, so the floor is looked for where they leave off. */
    if (mover->fences.count && !(mover->erect && sidestep(mover, move, &at))) return false;
    bool pushed = was_pushed(at, target);
    if (pushed && (!gains(at, target) || is_rebound(mover, at))) {
        mover->slowed = true;
        motor->velocity = glms_vec3_zero();
        walk_in_place(mover, motor_snap(motor));
        return true;
    }
    Outcome outcome = take_stride(mover, &at);
    if (outcome == REFUSED) return false;
    if (pushed) slow_by_push(mover, target, vec3_of(at.x - target.x, 0, at.z - target.z), normal);
    if (outcome == FOLLOWED)
        motor->velocity =
            velocity_along(motor->velocity, motor->ground.normal, mover->query.frame.y);
    motor->cache.resting = false;
    return true;
}
