/* Which one-way floors a character is passing through: those that it overlapped before the move
 * that is being tried. A floor is a convex body or a triangle, with all that is level with it. */
#pragma once

#include "motor/move/context.h"

/* In metres: a surface may be this deep in the shape and still hold it, as a solid one would. */
#define MAX_OVERLAP 1e-3f

/* As a fraction of the radius: surfaces whose heights differ by less than this are one floor. It is
 * over twice what the foot can still be inside a platform at the crest of a ramp that leads to it.
 */
#define SAME_FLOOR_FRACTION (1.0f / 16)

static inline float same_floor_height(const MoveContext *context) {
    return SAME_FLOOR_FRACTION * context->motor->derived.min_radius;
}

/* Fills `passing`, and replaces what has been gathered. */
void find_passing(MoveContext *context);

/* For a contact with one of those floors, the least separation that the shape had from that floor.
 * For any other, infinity. */
float passed_separation(const MoveContext *context, const Body *body, const Contact *contact);
