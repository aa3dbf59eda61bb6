/* What fills each cell of a tile, from the bottom up.
 *
 * Recast's own rasteriser rounds heights to voxels, so that it takes some steps that are too high
 * for the motor, and it leaves convex bodies hollow. Here heights are exact. The result does not
 * depend on the order of the triangles. */
#pragma once

#include "navigation/tile/geometry.h"

/* Heights are the world's. */
typedef struct CellSpan {
    double bottom, top;
    /* Of the highest face that is gentle enough to walk on; -INFINITY if there is none. */
    double floor;
    float floor_rise; /* of that face, across the cell */
    uint32_t layers;  /* the costed ones, of that face or of a trigger */
    uint32_t next;    /* above it; 0 for none */
} CellSpan;

typedef struct Solids {
    ARRAY(CellSpan) spans; /* the first is never used */
    /* The lowest span of each cell, for each PieceKind. Solid spans are a character's height apart.
     */
    uint32_t *first[3];
} Solids;

/* Into one that is all zero. False when memory runs out. It has to be freed either way. */
bool solids_rasterise(Solids *solids, const CellGrid *grid, const TileGeometry *geometry);
void solids_free(Solids *solids);

/* Adds a level one-way floor to a cell. False when memory runs out. */
bool solids_add_cover(Solids *solids, int cell, double height, uint32_t layers);

/* Whether something in a cell is in the way of a character that stands at this height. */
bool solids_obstruct(const Solids *solids, int cell, double feet, double height);
