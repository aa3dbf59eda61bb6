/* Puts a character down on a hit of a downward cast, for the step up and the snap down. */
#pragma once

#include "motor/move/cast_down.h"
#include "motor/stages/substep_end.h"

/* A wall or a ceiling can push a landing aside, and the cast is then made again from there. */
#define MAX_LANDINGS 4

/* Of the hits that are within a step: the highest, and the highest on a walkable face. The height
 * of each is -INFINITY if there is none. */
typedef struct HighestHits {
    Contact any, tread;
} HighestHits;

HighestHits highest_hits(const MoveContext *context);

typedef enum Landing { LANDING_FAILED, LANDING_PUSHED_ASIDE, LANDING_DONE } Landing;

/* Takes `hit`, of a cast that was made at end->position, as the floor there, and slides on it
 * toward `target`. */
Landing land_on_hit(MoveContext *context, const Contact *hit, vec3s target, SubstepEnd *end);

/* Where to cast a sphere down, to see what a steep contact leads to. From the contact it goes
 * uphill as far as the slope takes to rise by `rise`, which may be negative, and then `beyond`
 * further. */
vec3s sphere_along_slope(const MoveContext *context, const Contact *contact, float rise,
                         float beyond);
