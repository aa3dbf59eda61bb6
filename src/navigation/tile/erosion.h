/* Keeps a character's centre about its radius away from walls and ledges.
 *
 * Floors go only where that cuts off no way, so a door or a plank keeps a strip along its middle,
 * however narrow it is. Then each strip that is near a wall is measured, and goes if the character
 * does not fit. */
#pragma once

#include "navigation/tile/floor.h"
#include "navigation/tile/geometry.h"

/* Clears `kept`. False when memory runs out. */
bool floors_erode(Floors *floors, const CellGrid *grid, const TileGeometry *geometry);
