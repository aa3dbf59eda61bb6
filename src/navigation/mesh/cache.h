/* How a mesh keeps its tiles, for this folder and for the mesh's owner. */
#pragma once

#include "navigation/mesh/navmesh.h"
#include "navigation/tile/geometry.h"
#include "navigation/tile/plan.h"

struct NavMesh {
    World *world;
    CellGrid grid;
    Map tiles;       /* by place */
    NavTile *recent; /* the last one that was asked for, or NULL */
    uint64_t epoch;  /* its owner raises it */
    uint64_t builds; /* of tiles, ever */
    uint64_t floods;
    TileGeometry geometry; /* scratch */
    bool failed;           /* memory has run out since its owner cleared this */
};

/* NULL when memory runs out. */
NavMesh *navmesh_create(World *world, const NavProfile *profile);
void navmesh_destroy(NavMesh *mesh);

/* Drops the tiles that have not been used since the last call, and begins an epoch. */
void navmesh_drop_unused(NavMesh *mesh);

/* Notes that memory has run out, and returns false. */
bool navmesh_fail(NavMesh *mesh);

/* Around the filling of a cache, for whose time the script that has asked is not to blame. */
static inline void navmesh_pause(const NavMesh *mesh, bool paused) {
    if (mesh->world->hooks) mesh->world->hooks->pause(mesh->world, paused);
}

/* Brings a polygon's edges up to date, for navmesh_edges. */
void navmesh_stitch(NavMesh *mesh, NavPoly *poly);

static inline NavEdge *poly_edges(NavMesh *mesh, NavPoly *poly) {
    if (poly->checked != mesh->epoch) navmesh_stitch(mesh, poly);
    return poly->edges;
}

static inline vec3s nav_local(const NavTile *tile, Point point) {
    return point_offset(tile->origin, point);
}
