#include "motor/stroll.h"

#include "motor/rest.h"
#include "motor/sidestep.h"
#include "motor/travel.h"
#include "motor/velocity.h"
#include "motor/walk.h"

static bool may_stroll(const Mover *mover) {
    const Motor *motor = mover->motor;
    return motor_grounded(motor) && motor->ground.hold == HOLD_FLOOR && mover->erect &&
           !motor->touching_wall && motor->params.use_collision && mover->movers == MOVERS_SOLID &&
           motor_snap(motor) >= MAX_SINK;
}

/* The plane that would lift the shape most, and by how much. NULL if any is not walkable. */
static const Contact *highest_floor(const Mover *mover, float *lift) {
    const Contact *highest = NULL;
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

static inline const Contact *find_floor(Mover *mover, vec3s *at) {
    float lift;
    mover->contacts.count = 0;
    if (!mover_take_planes(mover, mover->capsules, at, mover->skin + REACH_MARGIN)) return NULL;
    const Contact *floor = highest_floor(mover, &lift);
    if (!floor || fabsf(lift) > MAX_SINK || !mover_within_step(mover, floor)) return NULL;
    at->y += lift;
    return fabsf(lift) > SOLVER_TOLERANCE && crosses_fence(mover, *at) ? NULL : floor;
}

bool stroll(Mover *mover, const vec3s *move) {
    Motor *motor = mover->motor;
    if (!may_stroll(mover)) return false;
    vec3s target = mover_local(mover, *move), at = target;
    float length_squared = glms_vec3_norm2(at), longest = mover_max_stride(mover);
    if (length_squared == 0 || length_squared > longest * longest) return false;
    /* Fences need no probe, so the floor is looked for where they leave off. */
    if (mover->fences.count && !sidestep(mover, move, &at)) return false;
    bool pushed = was_pushed(at, target);
    if (pushed && (!gains(at, target) || is_rebound(mover, at))) {
        motor->velocity = glms_vec3_zero();
        walk_in_place(mover, motor_snap(motor));
        return true;
    }
    const Contact *floor = find_floor(mover, &at);
    if (!floor) return false;
    if (pushed)
        slow_by_push(mover, target, vec3_of(at.x - target.x, 0, at.z - target.z),
                     motor->ground.normal);
    vec3s normal =
        mover_world(mover, floor->on_face ? floor->normal : mover_tread_normal(mover, floor));
    motor->ground.body = floor->body;
    motor->ground.point = point_add(motor->position, mover_world(mover, floor->point));
    motor->ground.normal = normal;
    motor->footing = floor->point.y - at.y;
    motor->position = point_add(motor->position, mover_world(mover, at));
    motor->velocity = velocity_along(motor->velocity, normal, motor->axes.up);
    motor->cache.resting = false;
    return true;
}
