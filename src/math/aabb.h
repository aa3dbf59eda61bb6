/* Boxes along the axes, in floats. */
#pragma once

#include "math/float4.h"

/* The last lanes mean nothing. */
typedef struct Aabb {
    Float4 low, high;
} Aabb;

static inline Aabb aabb_empty(void) {
    return (Aabb){float4_splat(INFINITY), float4_splat(-INFINITY)};
}

static inline Aabb aabb_of_point(Float4 point) { return (Aabb){point, point}; }

static inline Aabb aabb_merge(Aabb a, Aabb b) {
    return (Aabb){float4_min(a.low, b.low), float4_max(a.high, b.high)};
}

static inline Aabb aabb_translated(Aabb extent, Float4 by) {
    return (Aabb){extent.low + by, extent.high + by};
}

static inline Aabb aabb_expanded(Aabb extent, Float4 by) {
    return (Aabb){extent.low - by, extent.high + by};
}

/* Whether one extent meets another anywhere on a move, which is given by its float4_reciprocal. It
 * errs toward meeting. */
static inline bool aabb_sweep_overlaps(Aabb moving, Float4 inverse_move, Aabb fixed) {
    Float4 a = (fixed.low - moving.high) * inverse_move,
           b = (fixed.high - moving.low) * inverse_move;
    Float4 enter = float4_min(a, b), leave = float4_max(a, b);
    return glm_max(glm_max(enter[0], enter[1]), glm_max(enter[2], 0)) <=
           glm_min(glm_min(leave[0], leave[1]), glm_min(leave[2], 1)) * (1 + 1e-5f);
}
