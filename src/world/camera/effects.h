/* What is added to the camera pose that a view has set: the blend from the last view, shakes and
 * kicks.
 *
 * A new view is in charge from its first tick. What is blended away is the offset between its pose
 * and the last one shown, relative to the pivot, so that the character stays on screen. */
#pragma once

#include "world/state/world.h"

/* Before a switch of view. */
void blend_begin(Character *character);

/* Eases the field of view toward the view's own, and gives it. A cut ends all easing. */
double blend_field_of_view(Camera *camera, double dt);

/* After the view has placed the camera. */
void blend_apply(Character *character, double dt);

/* `seconds` may be nil, for the usual. */
GaitStatus camera_impulse_add(World *world, Camera *camera, bool is_kick, Value degrees,
                              Value seconds);

/* Ages them by a tick, and gives the degrees to add to the field of view. */
double camera_impulses_advance(Camera *camera, double dt);

/* Last of all: it turns the eye without moving it, so that it can never enter a wall. */
void camera_impulses_shake(Camera *camera, double time);
