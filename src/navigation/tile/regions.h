/* Divides the kept floors into monotone regions, which never overlap themselves. Recast's function
 * for this overruns its memory in a tile with many storeys. */
#pragma once

#include "navigation/tile/floor.h"
#include "navigation/tile/grid.h"

/* Sets each floor's `region`. False when memory runs out. */
bool floors_find_regions(Floors *floors, const CellGrid *grid);
