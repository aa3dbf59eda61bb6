/* Moving the eye no faster than it may go, and in time for a hidden character. */
#pragma once

#include "world/camera/placement.h"

/* From `last` toward `goal`, around things while there is time for that, and then straight. Where
 * it would meet something that it cannot get around, it jumps to the goal. Returns whether it is
 * there. */
bool travel_toward(Placement *placement, Point last, Point goal, Point *eye);
