/* Keeps the eye out of walls and its character in sight, wherever a view has put it.
 *
 * The eye lives on the line from the head to where the view wants it. Thin things on that line are
 * let pass. It comes in along the line ahead of a forecast wall, and goes out again on a spring. If
 * a corner cuts the line first, it takes a detour. It jumps only when it would be inside something,
 * when a fast look swings it behind a wall, or, as a cut, when it has no way back into sight. */
#pragma once

#include "world/state/world.h"

/* Puts the eye back where its view last wanted it, and takes the tilt out of the sway, so that
 * neither a view nor a blend builds on them. */
void avoidance_undo(Camera *camera);

/* After the view and the blend. `last` is where the eye was, taken along with its platform. */
void avoidance_apply(const World *world, Character *character, Point last);
