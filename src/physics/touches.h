/* Which bodies each prop is touching, and the events for when that changes. */
#pragma once

#include "physics/simulation.h"

/* For the batch that has just been solved. */
void touches_update(Simulation *simulation);
