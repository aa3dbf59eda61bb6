/* Which triggers each character is inside, and the events that a change sends. */
#pragma once

#include "base/array.h"
#include "collision/space.h"
#include "sim/hooks.h"

typedef struct GaitWorld World;

/* What a character needs only in a world with triggers. */
typedef struct Visits {
    Point moved_from;     /* where this tick's move began */
    ARRAY(BodyId) inside; /* in order of id */
} Visits;

/* Notes where the character is as the start of this tick's move. False when memory runs out. */
bool visits_begin_move(Character *character);
void visits_destroy(Visits *visits);

/* Follows that move, so that a trigger passed through is entered and left. False once it is known
 * to be inside none. */
bool triggers_update(World *world, Character *character);
