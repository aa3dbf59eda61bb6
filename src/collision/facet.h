/* One triangle of a body, as four planes that a point is tested against at once. */
#pragma once

#include "collision/space.h"
#include "math/quad.h"

/* Lanes 0 to 2 are the edges, facing in, and this one is the face. */
#define FACET_FACE 3

/* In metres: what is no higher than this above a plane is flush with it. */
#define FACET_FLUSH 3e-5f

typedef struct Facet {
    float planes[4][QUAD_LANES]; /* the unit normals' x, y and z, and the distances at the origin */
} Facet;

/* In the body's coordinates, from `origin`, with the face turned toward `side`. False if the body
 * has no triangles, or if no circle of `min_radius` fits in this one. */
bool space_facet(const Space *space, BodyId body, uint32_t triangle, Point origin, vec3s side,
                 float min_radius, Facet *facet);

/* How far a point is inside each edge, and above the face. */
static inline Quad facet_distances(const Facet *facet, vec3s point) {
    return quad_load(facet->planes[0]) * point.x + quad_load(facet->planes[1]) * point.y +
           (quad_load(facet->planes[2]) * point.z + quad_load(facet->planes[3]));
}

static inline vec3s facet_normal(const Facet *facet) {
    return vec3_of(facet->planes[0][FACET_FACE], facet->planes[1][FACET_FACE],
                   facet->planes[2][FACET_FACE]);
}
