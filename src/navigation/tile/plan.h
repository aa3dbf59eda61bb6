/* Geometry as seen from above. */
#pragma once

#include "motor/state/state.h"

/* Positive if `b` points to the left of `a`. */
static inline float cross_horizontal(vec3s a, vec3s b) { return a.z * b.x - a.x * b.z; }

/* The point of a segment that is nearest to the origin. */
static inline vec3s segment_nearest(vec3s from, vec3s to) {
    vec3s along = glms_vec3_sub(to, from);
    float length2 = dot_horizontal(along, along), ahead = -dot_horizontal(from, along);
    return ahead <= 0         ? from
           : ahead >= length2 ? to
                              : vec3_add_scaled(from, along, ahead / length2);
}

/* The square of its distance. */
static inline float segment_distance2(vec3s from, vec3s to) {
    vec3s nearest = segment_nearest(from, to);
    return dot_horizontal(nearest, nearest);
}
