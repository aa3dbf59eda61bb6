/* Switching to another view without flipping the controls.
 *
 * The look source is what the stick is relative to, and also what a view turns. While a stick stays
 * held through a switch, the two part: the look source keeps its yaw, and takes the view's only for
 * the length of each callback. */
#pragma once

#include "world/state/world.h"

/* Starts a blend of `time` seconds, or with zero makes a cut, even if that view is the current one.
 */
void camera_switch(World *world, Character *character, Instance *view, double time);

/* From outside its view, this sets the look source too. */
void camera_set_yaw(Character *character, double yaw);

/* On each tick: joins the two again once the stick is let go or turned well away. */
void steering_update(Character *character);

/* Gives the look source the view's yaw, and returns its own, for steering_take_back. */
double steering_lend(Character *character);
void steering_take_back(Character *character, double yaw);

/* After a view's first placement: there is nothing to hold if it has kept the yaw. */
void steering_release_if_same(Character *character);
