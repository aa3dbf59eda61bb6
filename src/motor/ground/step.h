/* Steps up and down: the strides that planes alone cannot settle, and which a drop does. */
#pragma once

#include "motor/ground/place.h"

/* Improves on `place`, which a step has held back from `target`. False if there is no way up. */
bool step_up(Mover *mover, vec3s target, float reach, Place *place);

/* Lowers a free place onto the ground. False if there is none within `snap` of the last footing. */
bool step_down(Mover *mover, float snap, float reach, Place *place);

/* Gives a place with no support the ground below or the wedge around it, if there is either. */
void find_ground(Mover *mover, float snap, float reach, Place *place);
