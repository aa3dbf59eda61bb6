/* Puts a character down on a hit of a downward cast, for the step up and the snap down. */
#pragma once

#include "motor/move/cast_down.h"
#include "motor/stages/substep_end.h"

/* A wall or a ceiling can push the shape aside, and the cast is then made again from there. */
#define MAX_PLACEMENTS 4

/* Of the hits that are within a step: the highest, and the highest on a walkable face. The height
 * of each is -INFINITY if there is none. */
typedef struct HighestHits {
    Contact any, tread;
} HighestHits;

HighestHits highest_hits(const MoveContext *context);

typedef enum Placement { PLACEMENT_FAILED, PLACEMENT_PUSHED_ASIDE, PLACEMENT_DONE } Placement;

/* Takes `hit`, of a cast that was made at end->position, as the floor there, and slides on it
 * toward `target`. */
Placement place_on_hit(MoveContext *context, const Contact *hit, vec3s target, SubstepEnd *end);

/* These two find where to cast a sphere down, to see what a steep contact leads to. */

/* How far the contact's slope runs, seen from above, while its height changes by `rise`. */
float run_for_rise(const MoveContext *context, const Contact *contact, float rise);

/* The centre of a sphere whose bottom is level with the contact, and `run` metres uphill of it. A
 * negative run is downhill. */
vec3s sphere_uphill(const MoveContext *context, const Contact *contact, float run);
