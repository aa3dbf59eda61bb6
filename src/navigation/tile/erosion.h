/* Keeps a character's centre away from walls and ledges.
 *
 * It cannot be nearer to a wall than its radius, so those floors always go. It can stand on the
 * very edge of a ledge, but should not walk there. So the floors near a ledge go only where that
 * cuts off no way, and a plank that is narrower than the character keeps a strip along its middle.
 */
#pragma once

#include "navigation/tile/floor.h"
#include "navigation/tile/grid.h"

/* Clears `kept`. False when memory runs out. */
bool floors_erode(Floors *floors, const CellGrid *grid);
