/* Simulates a world's props with Jolt, as a host's engine would its dynamic bodies.
 *
 * Jolt keeps nothing between ticks. Each tick finds the islands of props that are awake, hands them
 * to the solver with the bodies round them, and takes back their motion and their impulses. So the
 * world holds all of the state, in its own terms, and what is asleep or far away costs nothing. */
#pragma once

#include "world/state/physics.h"

extern const PhysicsHooks jolt_physics;
