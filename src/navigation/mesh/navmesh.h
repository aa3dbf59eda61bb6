/* Where the feet of a character of some profile can be, as convex polygons in square tiles.
 *
 * It is a cache. A tile is a pure function of the profile and of the bodies at rest in its column,
 * and is built when it is first asked for. So no result, tie or count may depend on whether a tile
 * was there already, and no NavTile, NavPoly or NavPlace may be saved. Pointers into a mesh last
 * until a body changes, or until another tick or call from outside. Up is +Y. */
#pragma once

#include "navigation/tile/profile.h"
#include "world/state/world.h"

typedef struct NavMesh NavMesh;
typedef struct NavTile NavTile;
typedef struct NavPoly NavPoly;

/* Part of a polygon's outline, in metres from its tile's origin. Seen from inside the polygon, with
 * +Y up, `left` is on the left. */
typedef struct NavEdge {
    vec3s left, right;
    NavPoly *beyond; /* NULL at a wall or a ledge */
} NavEdge;

struct NavPoly {
    NavTile *tile;
    NavEdge *edges; /* in order round it; read them through navmesh_edges */
    uint32_t edge_count;
    uint32_t index;  /* in its tile */
    uint32_t layers; /* the profile's costed_layers that it is on or in, and NAV_ROUGH */

    /* The rest is private to this layer. */
    uint32_t sides; /* of its tile that it touches, a bit for each */
    /* The mesh's epoch when `edges` was last checked, and its build count when they were made. */
    uint64_t checked, stitched;
    uint64_t search; /* the last one to reach it, */
    uint32_t node;   /* and as which node */
    uint64_t flood;  /* the last short flood fill to reach it */
};

struct NavTile {
    int32_t x, z; /* it covers from x * size to (x + 1) * size */
    Point origin;
    uint64_t signature; /* of the triangles that it was built from: equal ones give equal tiles */
    NavPoly *polys;
    uint32_t poly_count;

    /* The rest is private to this layer. */
    struct Polygons *polygons;
    uint64_t bodies_hash;
    uint64_t checked; /* the mesh's epoch when that was last compared */
    uint64_t built;   /* the mesh's build count once it had been built; 0 before */
    uint64_t search;  /* the last one to reach it */
    bool used;        /* since unused tiles were last dropped */
};

/* A point on the mesh. */
typedef struct NavPlace {
    NavPoly *poly;
    Point point;
} NavPlace;

const NavProfile *navmesh_profile(const NavMesh *mesh);

/* Never zero. While it is the same, so are the bodies at rest, and every tile and its address. */
uint64_t navmesh_epoch(const NavMesh *mesh);

/* Metres along a tile's side, and a cell's. */
double navmesh_tile_size(const NavMesh *mesh);
float navmesh_cell_size(const NavMesh *mesh);

/* Whether the mesh is built from this body now: it is solid to the profile, and at rest. */
bool navmesh_includes(const NavMesh *mesh, const Body *body);

/* Builds it if need be. It may have no polygons. NULL only when memory runs out, which is then
 * deferred as the world's failure. */
NavTile *navmesh_tile(NavMesh *mesh, int32_t x, int32_t z);

/* A polygon's outline. If it is on its tile's border, this builds the tiles beside it. */
const NavEdge *navmesh_edges(NavMesh *mesh, NavPoly *poly, uint32_t *count);

static inline Point nav_point(const NavTile *tile, vec3s local) {
    return (Point){tile->origin.x + local.x, tile->origin.y + local.y, tile->origin.z + local.z};
}

/* The nearest place that is within `across` metres horizontally, and `below` and `above`. */
bool navmesh_nearest(NavMesh *mesh, Point point, float across, float below, float above,
                     NavPlace *place);

/* The place of a character that stands at `feet`, which may be nearer to a wall or a ledge than the
 * mesh goes. */
bool navmesh_locate(NavMesh *mesh, Point feet, NavPlace *place);

typedef struct NavRayHit {
    NavPlace place;  /* where it stopped */
    float fraction;  /* of the way; 1 if nothing stopped it */
    vec3s normal;    /* of the edge that stopped it: horizontal, and into the mesh */
    uint32_t layers; /* of the polygons that it crossed */
    uint32_t polys;  /* how many those were */
} NavRayHit;

/* Goes straight along the mesh toward `to`, whose height is not read. Whether an edge stopped it.
 */
bool navmesh_cast_ray(NavMesh *mesh, NavPlace from, Point to, NavRayHit *hit);

/* A wall or a ledge, in metres from the place that was asked about; see NavEdge. */
typedef struct NavWall {
    vec3s left, right;
} NavWall;

/* The walls and ledges that are within `radius` along the mesh; or the nearest of
 * them, if there is no room for all. Returns how many it has written. */
size_t navmesh_walls(NavMesh *mesh, NavPlace from, float radius, NavWall *walls, size_t capacity);

/* In metres: the greatest radius for the next. */
#define MAX_EDGES_RADIUS 200

typedef void EdgeVisitor(Point from, Point to, bool is_boundary, void *context);

/* Visits once each edge that is within a radius, as seen from above. The visitor must not change
 * the world. */
void navmesh_visit_edges(NavMesh *mesh, Point center, float radius, EdgeVisitor *visit,
                         void *context);
