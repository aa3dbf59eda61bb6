/* Finds a tile's floors, by the motor's rules for slopes, steps and headroom. */
#pragma once

#include "navigation/tile/floor.h"
#include "navigation/tile/solids.h"

/* Into one that is all zero. False when memory runs out. It has to be freed either way. */
bool floors_find(Floors *floors, const CellGrid *grid, const Solids *solids);
void floors_free(Floors *floors);
