/* Seeing a wall coming: the line of sight is measured where it will be a moment from now. */
#pragma once

#include "world/camera/sight.h"

/* `offset` is from the head to the pivot, and `arm` from there to the eye, as the view wants them.
 */
void forecast_update(const Sight *sight, Character *character, vec3s offset, vec3s arm);

/* The fraction of an offset from `head` that a wall takes away. `known` is what it last was. */
float offset_withdrawn(const Sight *sight, Point head, vec3s offset, float known);
