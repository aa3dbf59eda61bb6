/* Characters' ragdolls, which are solved with the props that they can reach. In a step, their parts
 * come after all the participants, and their joints after all the others. */
#pragma once

#include "physics/simulation.h"

/* Fills `ragdolls` with those that may move on this tick. */
void ragdolls_find(Simulation *simulation);

/* Adds those that are in the batch to its solver bodies and joints. */
void ragdolls_describe(Simulation *simulation);

/* Takes their motion from the step that has been solved. */
void ragdolls_move(Simulation *simulation);
