/* Boxes along the axes, for culling. */
#pragma once

#include "math/vector.h"

#include <cglm/struct/mat4.h>

typedef struct Bounds {
    vec3s center, half_size;
} Bounds;

static inline Bounds bounds_between(vec3s min, vec3s max) {
    return (Bounds){glms_vec3_center(min, max), glms_vec3_scale(glms_vec3_sub(max, min), 0.5f)};
}

static inline vec3s bounds_min(Bounds b) { return glms_vec3_sub(b.center, b.half_size); }
static inline vec3s bounds_max(Bounds b) { return glms_vec3_add(b.center, b.half_size); }

static inline Bounds bounds_around(Bounds a, Bounds b) {
    return bounds_between(glms_vec3_minv(bounds_min(a), bounds_min(b)),
                          glms_vec3_maxv(bounds_max(a), bounds_max(b)));
}

/* The box around a box that has been moved, turned or scaled. */
static inline Bounds bounds_transformed(Bounds bounds, mat4s matrix) {
    Bounds moved = {.center = glms_mat4_mulv3(matrix, bounds.center, 1)};
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < 3; i++)
            moved.half_size.raw[i] += fabsf(matrix.raw[axis][i]) * bounds.half_size.raw[axis];
    return moved;
}

/* False only if it is wholly behind one of a frustum's planes. */
static inline bool bounds_in_view(Bounds bounds, const vec4s planes[6]) {
    for (int i = 0; i < 6; i++) {
        float furthest = planes[i].w;
        for (int axis = 0; axis < 3; axis++)
            furthest += planes[i].raw[axis] * bounds.center.raw[axis] +
                        fabsf(planes[i].raw[axis]) * bounds.half_size.raw[axis];
        if (furthest < 0) return false;
    }
    return true;
}
