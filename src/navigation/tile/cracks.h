/* A capsule walks over a crack that is narrower than its radius, such as those between planks. */
#pragma once

#include "navigation/tile/floor.h"
#include "navigation/tile/solids.h"

/* Lays one-way spans over them, after which the floors have to be found again if `found` has been
 * set. False when memory runs out. */
bool cracks_cover(Solids *solids, const CellGrid *grid, const Floors *floors, bool *found);
