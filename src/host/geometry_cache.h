/* The geometry of the shapes, meshes and models that are on show, each uploaded once. */
#pragma once

#include "base/map.h"
#include "host/geometry.h"
#include "host/terrain.h"
#include "world/beams/drawn_beams.h"

#define ROUND_DETAILS 4

/* Each of unit radius, as host/shapes.h makes them. */
typedef struct RoundShapes {
    Geometry *sphere, *upper_dome, *lower_dome, *tube, *cylinder;
} RoundShapes;

typedef struct Uploaded {
    uint64_t key;
    Model *model; /* or NULL; held, so that its address comes to mean nothing else */
    Geometry *geometry;
    bool used;
} Uploaded;

typedef struct GeometryCache {
    Geometry *box;
    RoundShapes round[ROUND_DETAILS]; /* coarsest first */
    ARRAY(Uploaded) uploads;
    Map places; /* of those, from 1, by key */
} GeometryCache;

/* False when memory runs out; it must be freed either way. */
bool geometry_cache_init(GeometryCache *cache);
void geometry_cache_free(GeometryCache *cache);

/* Those that are fine enough to be scaled to this radius. */
const RoundShapes *geometry_cache_round(const GeometryCache *cache, float radius);

/* Each returns NULL when memory runs out. */
const Geometry *geometry_cache_model(GeometryCache *cache, Model *model);
const Geometry *geometry_cache_mesh(GeometryCache *cache, const Mesh *mesh);
const Geometry *geometry_cache_tile(GeometryCache *cache, const Mesh *heightfield, Tile tile);
const Geometry *geometry_cache_beam(GeometryCache *cache, const DrawnBeam *along_spline);

/* Lets go of what has not been asked for since the last sweep. */
void geometry_cache_collect(GeometryCache *cache);
