/* A 1D or 2D blend space: sample points, and their barycentric weights for any other point. */
#pragma once

#include "base/array.h"

#include <cglm/struct/vec2.h>
#include <stdint.h>

#define BLEND_MAX_POINTS 64

typedef struct BlendTriangle {
    uint8_t corners[3];
    vec2s origin;  /* the first corner */
    vec2s dual[2]; /* dotted with an offset from `origin`, these give the other corners' weights */
} BlendTriangle;

typedef struct BlendEdge {
    uint8_t ends[2];
} BlendEdge;

typedef struct BlendSpace {
    ARRAY(vec2s) points; /* no two alike */
    ARRAY(BlendTriangle) triangles;
    ARRAY(BlendEdge) boundary; /* the edges that do not lie between two triangles */
} BlendSpace;

typedef struct BlendWeights {
    uint8_t points[3];
    float weights[3]; /* none negative; they add up to 1 */
} BlendWeights;

/* Triangulates `points`. False when memory runs out. */
bool blend_space_triangulate(BlendSpace *space);
void blend_space_free(BlendSpace *space);

/* Weighted by these, the points add up to `at`, or to the nearest place that they can reach. */
BlendWeights blend_space_weights(const BlendSpace *space, vec2s at);
