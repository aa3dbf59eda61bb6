/* One triangle, as four planes that a point is tested against at once. */
#pragma once

#include "math/float4.h"

/* Lanes 0 to 2 are the edges, facing in, and this one is the face. */
#define FACET_FACE 3

/* In metres: what is no higher than this above a plane is flush with it. */
#define FACET_FLUSH 3e-5f

typedef struct Facet {
    float planes[4]
                [FLOAT4_LANES]; /* the unit normals' x, y and z, and the distances at the origin */
} Facet;

/* How far a point is inside each edge, and above the face. */
static inline Float4 facet_distances(const Facet *facet, vec3s point) {
    return float4_load(facet->planes[0]) * point.x + float4_load(facet->planes[1]) * point.y +
           (float4_load(facet->planes[2]) * point.z + float4_load(facet->planes[3]));
}

static inline vec3s facet_normal(const Facet *facet) {
    return vec3_of(facet->planes[0][FACET_FACE], facet->planes[1][FACET_FACE],
                   facet->planes[2][FACET_FACE]);
}

/* The least separations between a capsule and whatever is not flush with or under some planes.
 * Every sphere counts. Each is infinite if there is nothing. */
typedef struct Headroom {
    float over_face; /* what reaches above the plane in the lane FACET_FACE */
    float over_all;  /* what reaches above each of the four */
} Headroom;
