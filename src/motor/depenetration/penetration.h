/* Moving bodies that are inside a crushed character. All but the two measures overwrite the move
 * context's `contacts`. */
#pragma once

#include "motor/move/depenetrate.h"

/* How far the surface itself, rather than the skin, is inside the shape at `at`. */
static inline float penetration_depth(const MoveContext *context, const Contact *contact,
                                      vec3s at) {
    return -(separation_at(contact, at) + context->skin);
}

static inline bool penetration_reaches_axis(const MoveContext *context, const Contact *contact,
                                            vec3s at) {
    return penetration_depth(context, contact, at) >
           AXIS_DEPTH * context->motor->derived.min_radius;
}

/* Whether the character passes through a body because it is attached to it. */
static inline bool is_attached_to(const MoveContext *context, BodyId body) {
    return body && body == context->query.also_ignored;
}

/* Collects the planes of all that is within the skin at `at`, even of such a body. */
void penetration_collect_planes(MoveContext *context, vec3s at);

/* Whether a mesh is on every side of the character, at this moment of the tick. */
bool penetration_is_surrounded(const MoveContext *context, const Body *mesh);

/* Sorts the moving bodies inside a crushed motor into `penetrating`, which it may go no deeper
 * into, and `passable`, which have reached its axis or closed round it. */
void penetration_classify(MoveContext *context);

/* Moves a crushed motor toward any free place that is near, at DEPENETRATION_SPEED. */
void penetration_recover(MoveContext *context, double dt);
