/* The solver's form of each hull, which takes too long to work out on every tick. */
#pragma once

#include "physics/simulation.h"

/* It lasts until hulls_forget. Empty when memory runs out. */
SolverBytes hulls_baked(Simulation *simulation, const Mesh *hull);

void hulls_forget(Simulation *simulation);
