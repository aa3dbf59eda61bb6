/* A batch is the islands that are solved together, with the bodies that they can reach. */
#pragma once

#include "physics/simulation.h"

/* Describes it in `step`. False when memory runs out. */
bool batch_prepare(Simulation *simulation, Member *const *members, size_t count);

/* Once it is solved: keeps its impulses in its props and joints. */
void batch_keep_impulses(Simulation *simulation);
