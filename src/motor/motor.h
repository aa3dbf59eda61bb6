/* Turns what a character wants into where it goes: velocity, gravity, ground and collision.
 *
 * This is all that other layers include. docs/motor.md explains the algorithm and the folders. */
#pragma once

#include "motor/crowd/attach.h"
#include "motor/crowd/bodies.h"
#include "motor/crowd/change.h"
#include "motor/crowd/crowd_step.h"
#include "motor/crowd/queries.h"
#include "motor/dynamic/mass.h"
#include "motor/move/setters.h"
#include "motor/sensors/ground_sensors.h"
#include "motor/state/fields.h"
