/* How a mesh keeps its tiles, for this folder and for the mesh's owner. */
#pragma once

#include "navigation/mesh/navmesh.h"
#include "navigation/tile/geometry.h"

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

/* Brings a polygon's edges up to date, for navmesh_edges. */
void navmesh_stitch(NavMesh *mesh, NavPoly *poly);

static inline NavEdge *poly_edges(NavMesh *mesh, NavPoly *poly) {
    if (poly->checked != mesh->epoch) navmesh_stitch(mesh, poly);
    return poly->edges;
}

static inline vec3s nav_local(const NavTile *tile, Point point) {
    return point_offset(tile->origin, point);
}

/* Seen from above: positive if `b` points to the left of `a`. */
static inline float cross_horizontal(vec3s a, vec3s b) { return a.z * b.x - a.x * b.z; }

/* Seen from above: the square of the distance from the origin to a segment. */
static inline float segment_distance2(vec3s from, vec3s to) {
    vec3s along = glms_vec3_sub(to, from);
    float length2 = dot_horizontal(along, along), ahead = -dot_horizontal(from, along);
    vec3s nearest = ahead <= 0         ? from
                    : ahead >= length2 ? to
                                       : vec3_add_scaled(from, along, ahead / length2);
    return dot_horizontal(nearest, nearest);
}
