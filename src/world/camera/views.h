/* Running a character's view, and switching to another. */
#pragma once

#include "world/state/world.h"

/* The two parts of a tick, for every camera that takes part in it. */
void cameras_rotate(World *world);
void cameras_place(World *world);

/* Places the camera for one tick. */
void camera_place(World *world, Character *character, double dt);

/* Blends to the view with that key, and assigns it the checked values. */
GaitStatus camera_set_view(World *world, Character *character, const char *key,
                           const Value *values);

/* First and third person each remember their view and their movement type. */
GaitStatus camera_set_perspective(World *world, Character *character, bool first_person);

/* Lists a character among the world's viewers, or takes it out, as it has a camera or not. */
void viewers_sync(World *world, Character *character);
