/* The geometry of the shapes, meshes and models that are on show, each uploaded once. */
#pragma once

#include "host/geometry.h"

#define SPHERE_DETAILS 4

typedef struct Uploaded {
    Model *model; /* one of these two, held so that its address comes to mean nothing else */
    Mesh *mesh;
    Geometry *geometry;
    bool used;
} Uploaded;

typedef struct GeometryCache {
    Geometry *box, *tube;
    Geometry *spheres[SPHERE_DETAILS]; /* coarsest first */
    ARRAY(Uploaded) uploads;           /* in order of address */
} GeometryCache;

/* False when memory runs out; it must be freed either way. */
bool geometry_cache_init(GeometryCache *cache);
void geometry_cache_free(GeometryCache *cache);

/* A unit sphere that is fine enough to be scaled to this radius. */
const Geometry *geometry_cache_sphere(const GeometryCache *cache, float radius);

/* Of the model if there is one, else of the mesh. NULL when memory runs out. */
const Geometry *geometry_cache_get(GeometryCache *cache, Model *model, Mesh *mesh);

/* Lets go of what has not been asked for since the last sweep. */
void geometry_cache_sweep(GeometryCache *cache);
