/* The bodies in a tile's column, as triangles. */
#pragma once

#include "collision/space.h"
#include "navigation/tile/grid.h"

/* In kg. A lighter prop can be pushed aside, and is left to avoidance. */
#define MIN_OBSTACLE_MASS 50

typedef enum PieceKind { PIECE_SOLID, PIECE_ONE_WAY, PIECE_TRIGGER } PieceKind;

/* X and Z are in metres from the column's lowest corner. Y is the world's. */
typedef struct TileTriangle {
    Point corners[3];
    uint32_t layer; /* if that is costed, or else zero */
    PieceKind kind;
    bool ends_piece; /* a piece is all of a convex body, or one triangle of any other */
} TileTriangle;

typedef struct TileGeometry {
    Bounds bounds;
    ARRAY(const Body *) bodies;
    ARRAY(TileTriangle) triangles;
    uint64_t hash; /* of whichever was gathered last, in any order */
    bool failed;   /* memory has run out */
} TileGeometry;

/* Whether it is fixed or still, and not a prop that could be pushed aside. */
bool body_is_at_rest(const Body *body);
uint64_t body_geometry_hash(const Body *body);

/* The first is quick, and tells whether the second is needed. */
void geometry_gather_bodies(TileGeometry *geometry, const Space *space, const NavProfile *profile,
                            Bounds bounds);
void geometry_gather_triangles(TileGeometry *geometry, const Space *space, const CellGrid *grid);

void geometry_free(TileGeometry *geometry);
