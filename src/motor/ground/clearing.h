/* Remembers that the ground around a character is flat and empty, so that it need not be probed.
 *
 * A clearing only ever says what a probe would say. Its tolerances are far inside those that the
 * motor applies to a probe, so rounding cannot make the two disagree. */
#pragma once

#include "motor/move/context.h"

/* Where a shape, with its skin, comes nearest to the plane of its ground. */
typedef struct Sole {
    vec3s at;      /* in the world, from its feet */
    bool is_point; /* false where a capsule lies along the plane, and either end may touch it */
} Sole;

Sole shape_sole(const MoveContext *context);

static inline Sole support_point(const MoveContext *context) {
    const Motor *motor = context->motor;
    if (!context->erect) return shape_sole(context);
    const Capsule *capsule = motor->shape.capsules;
    vec3s center = glms_vec3_scale(motor->axes.up, capsule->a.y);
    return (Sole){vec3_add_scaled(center, motor->ground.normal, -(capsule->radius + context->skin)),
                  true};
}

/* For these two, `cache.floor` must be the body of the motor's ground. */

/* After a move, given in the world: whether the sole is known to lie on a face of the motor's
 * ground, with nothing else within CONTACT_MARGIN of the shape. Other characters are left out. */
bool clearing_bears(const MoveContext *context, vec3s move, vec3s sole);

/* Looks around a motor that has made a substep of this length onto a triangle of its ground. */
void clearing_survey(MoveContext *context, uint32_t triangle, float substep);
