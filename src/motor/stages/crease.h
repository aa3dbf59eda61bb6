/* Steep faces that hold a character up together, as the two sides of a V do. */
#pragma once

#include "motor/move/contacts.h"

/* Of the walkable creases between two steep contacts, finds the highest at `target`, and adds it to
 * the contacts as a floor. */
void add_crease_floor(MoveContext *context, vec3s target);

/* Whether the contacts that are touched at `position` hold a character up between them, given the
 * push with which they have stopped its fall. If so, gives the floor that they amount to. */
bool wedge_from_push(const MoveContext *context, vec3s position, vec3s push, Contact *floor);

/* Whether a fall has made so little of its way, under a hundredth, that it has been stopped.
 * Whatever has done that holds the character up, whichever way it pushed. */
static inline bool stops_fall(float made, float asked) { return asked < 0 && made > asked / 100; }

/* As wedge_from_push, for a character that is not falling: it is pressed down to see what would
 * happen. */
bool find_wedge(const MoveContext *context, vec3s position, Contact *floor);
