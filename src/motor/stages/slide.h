/* The slide stage: the collision-free position that is nearest to where a substep would end. */
#pragma once

#include "motor/stages/substep_end.h"

typedef enum SlideResult {
    SLIDE_CONVERGED,
    SLIDE_OSCILLATED, /* its solutions kept swinging from one side of the start to the other */
    SLIDE_FAILED,
} SlideResult;

/* Collects contact planes where the move should end, solves them, and repeats wherever that puts it
 * until the two agree. On the ground it follows the floor, and steep faces and steps are walls.
 * If they never agree, `end` is the start. */
SlideResult slide(MoveContext *context, vec3s move, vec3s guess, SubstepEnd *end);

/* Where a move along the ground would end if only other characters were in the way. Their planes
 * are known already, so this collects none. */
vec3s slide_on_characters(MoveContext *context, vec3s move);

/* The fallback, which cannot fail: planes that are collected at the start always allow the start.
 * They are too cautious for ordinary use, as they would bump over each seam in a floor. */
void slide_from_start(MoveContext *context, vec3s move, SubstepEnd *end);

/* Turns into walls the edges that would lift the character at `move` but are too high to step onto.
 * A wide character meets such an edge with a walkable normal. A one-way body is never a wall. */
void mark_high_edges(MoveContext *context, vec3s move);
