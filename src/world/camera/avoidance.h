/* Keeps the eye out of walls and its character in sight, wherever a view has put it.
 *
 * The eye lives on the line from the head to where the view wants it. Thin things on that line are
 * let pass. It comes in along the line ahead of a forecast wall, and goes out again on a spring. If
 * a corner cuts the line first, it travels back into sight by a deadline, which a tether keeps
 * within its reach. It jumps only where it would otherwise meet something. */
#pragma once

#include "world/state/world.h"

/* Puts the eye back where its view last wanted it, and takes the tilt out of the sway, so that
 * neither a view nor a blend builds on them. */
void avoidance_undo(Camera *camera);

/* After the view and the blend. `last` is where the eye was, taken along with its platform. */
void avoidance_apply(const World *world, Character *character, Point last);
