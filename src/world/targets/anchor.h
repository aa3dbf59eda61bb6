/* What motion warping, look-at and reach share: a target that follows a body or a character. */
#pragma once

#include "world/state/world.h"

/* From a point, a body or a character, and an `offset` from it in its frame. `where` names the
 * operation in an error. */
GaitStatus anchor_from(World *world, const Value *target, Point offset, const char *where,
                       Anchor *out);

/* Its body, its character, or else its point. */
Value anchor_value(const Anchor *anchor);

/* Its point in the world, and the rotation of its frame. A body is taken where characters last met
 * it. False once the body or the character has been removed. */
bool anchor_pose(const World *world, const Anchor *anchor, Pose *out);

/* The same, in the frame of a character and no further from it than MAX_REACH_DISTANCE. */
bool anchor_seen_by(const World *world, const Anchor *anchor, const Character *character,
                    Pose *out);

/* In m/s, over the coming tick, of one that anchor_pose finds. */
vec3s anchor_velocity(const World *world, const Anchor *anchor);

/* Checks a table of options, or nil, and stores them in `object`. */
GaitStatus target_options(World *world, FieldTable fields, const Value *options, const char *where,
                          void *object);

/* The character's, which are made if it has none. NULL when memory runs out. */
Targets *character_targets(World *world, Character *character);

/* Moves a fade for one tick, at the rate that takes it from 0 to 1 in `seconds`. */
static inline float fade_toward(float fade, float wanted, float seconds, double dt) {
    float step = seconds > 0 ? (float)dt / seconds : INFINITY;
    return fabsf(wanted - fade) <= step ? wanted : fade + copysignf(step, wanted - fade);
}
