/* Whether a character fits through a narrow place. Cells are too coarse to tell a door that it can
 * just pass from one that it cannot, so this measures the triangles themselves. */
#pragma once

#include "navigation/tile/floor.h"
#include "navigation/tile/geometry.h"

typedef struct WallSegment {
    vec3s from, to; /* level, and in metres from the floor that is being tested */
} WallSegment;

/* Fill in the first three, and zero the rest. Free the walls' items afterwards. */
typedef struct GapTest {
    const CellGrid *grid;
    const TileGeometry *geometry;
    const Floors *floors;
    ARRAY(WallSegment) walls;
    bool failed; /* memory has run out */
} GapTest;

/* Whether there is room for the character within a cell of a floor. */
bool gap_admits(GapTest *test, const Floor *floor);
