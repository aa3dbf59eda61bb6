/* Turning a character's camera: by the look actions, toward its target, or back behind it. */
#pragma once

#include "world/state/world.h"

void camera_look(World *world, Character *character, double dt);

/* Brings the look source within its view's limits. */
void camera_limit_pitch(Character *character);

/* The degrees of yaw and pitch that the next tick will add, for a frame to show already. */
void camera_pending_look(const Character *character, double *yaw, double *pitch);
