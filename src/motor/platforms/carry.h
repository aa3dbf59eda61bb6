/* What moving bodies and mounts do to a character: carry, turn, push and crush it. */
#pragma once

#include "motor/move/context.h"

/* The point of a character that stays fixed on its carrier. A sphere that stands on a tilting deck
 * keeps its centre in place, and not its lowest point. */
static inline Point carry_anchor(const Motor *motor) {
    float height = motor->attached_body ? 0 : motor->derived.min_radius;
    return point_add(motor->position, glms_vec3_scale(motor->axes.up, height));
}

/* Takes the motor through the bodies' moves since they settled. */
void carry_with_bodies(MoveContext *context, double dt);

/* Takes an attached motor through its mount's move since it was last carried. That move may have
 * been made `among_bodies`, in step with theirs, or else after them. */
void carry_with_mount(MoveContext *context, const Motor *mount, double dt, bool among_bodies);

/* How fast a body's surface moved on this tick where the motor is, in the world. */
vec3s body_velocity_at(const MoveContext *context, BodyId id);

/* A motor that has just come down on its ground takes on that ground's motion. */
void carry_land(MoveContext *context);

/* A motor that nothing carries any more keeps the velocity that it was carried with. */
void carry_release(Motor *motor);

/* The reverse, for one that is carried again: what it kept is left for its carrier to add. */
void carry_resume(Motor *motor);

static inline vec3s conveyor_velocity(const Body *body) {
    return rotate(body->pose.rotation, body->conveyor);
}

/* `floor` may be NULL. */
static inline bool is_conveyed(const Motor *motor, const Body *floor) {
    return floor && !vec3_is_zero(floor->conveyor) &&
           !(motor->attached_body | motor->attached_character);
}
