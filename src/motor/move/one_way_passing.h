/* Which one-way floors a character is passing through: those that it overlapped before the move
 * that is being tried. A floor is a convex body or a triangle, with all that is level with it. */
#pragma once

#include "motor/move/context.h"

/* As a fraction of the radius: surfaces whose heights differ by less than this are one floor. It is
 * over twice what the foot can still be inside a platform at the crest of a ramp that leads to it.
 */
#define SAME_FLOOR_FRACTION (1.0f / 16)

static inline float same_floor_height(const MoveContext *context) {
    return SAME_FLOOR_FRACTION * context->motor->derived.min_radius;
}

/* Fills `passing`, and replaces what has been gathered. */
void find_passing(MoveContext *context);

/* Whether a contact is with one of those floors. */
bool is_passed(const MoveContext *context, const Body *body, const Contact *contact);
