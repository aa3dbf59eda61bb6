/* Which bodies may have a mass, and what follows from one. */
#pragma once

#include "world/state/world.h"

/* For a body that is about to be added, whose shape is valid and whose keys have been stored. */
GaitStatus mass_from_options(World *world, const Value *options, Body *body);

/* For a changed copy of one of the world's bodies: keeps its inertia true to its mass and size. */
GaitStatus mass_follow_change(World *world, Body *body);
