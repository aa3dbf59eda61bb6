/* Steps up and down: the substeps that planes alone cannot settle, and which a drop does. */
#pragma once

#include "motor/ground/place.h"

/* Improves on `place`, which a step has held back from `target`. False if there is no way up. */
bool step_up(MoveContext *context, vec3s target, float reach, Place *place);

/* Lowers a free place onto the ground. False if there is none within `snap` of the last footing. */
bool step_down(MoveContext *context, float snap, float reach, Place *place);

/* Gives a place with no support the ground below or the wedge around it, if there is either. */
void find_ground(MoveContext *context, float snap, float reach, Place *place);
