/* A height field as it is drawn: square tiles, which are coarser the further they are from the eye.
 * So the triangles in a frame grow only with the logarithm of the field's size. */
#pragma once

#include "collision/mesh/heightfield.h"

/* Along each side of a tile. */
#define TILE_CELLS 16

enum { SIDE_LOW_X = 1, SIDE_HIGH_X = 2, SIDE_LOW_Z = 4, SIDE_HIGH_Z = 8 };

typedef struct Tile {
    int32_t column, row;   /* of its first sample */
    int32_t stride;        /* samples from one vertex to the next: a power of two */
    int32_t coarser_sides; /* those beyond which the stride is twice that */
} Tile;

/* False stops the walk. */
typedef bool TileVisit(Tile tile, void *context);

/* Visits the tiles that cover a field, for an eye in its frame. False if a visit stopped it. */
bool terrain_visit_tiles(const Mesh *heightfield, vec3s eye, TileVisit *visit, void *context);

/* The sample under one of a tile's vertices, each counted from 0 to TILE_CELLS. Vertices fall
 * together beyond the field's edge, and in pairs beside a coarser tile, so that no crack shows. */
void tile_sample(const HeightGrid *grid, Tile tile, int across, int along, int32_t *column,
                 int32_t *row);
