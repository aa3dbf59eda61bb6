/* The slope or the stairs that a character is on, for its stride to be fitted to. */
#pragma once

#include "animation/playback/cadence.h"
#include "motor/motor.h"

/* Along the way that it is going. Stairs are found only while it is on the edge of one. */
Incline incline_under(const Space *space, const Motor *motor);
