/* Boxes along the axes, in floats. */
#pragma once

#include "math/quad.h"

/* The last lanes mean nothing. */
typedef struct Extent {
    Quad low, high;
} Extent;

static inline Extent extent_empty(void) {
    return (Extent){quad_fill(INFINITY), quad_fill(-INFINITY)};
}

static inline Extent extent_at(Quad point) { return (Extent){point, point}; }

static inline Extent extent_merge(Extent a, Extent b) {
    return (Extent){quad_min(a.low, b.low), quad_max(a.high, b.high)};
}

static inline Extent extent_moved(Extent extent, Quad by) {
    return (Extent){extent.low + by, extent.high + by};
}

static inline Extent extent_grown(Extent extent, Quad by) {
    return (Extent){extent.low - by, extent.high + by};
}

/* Whether one extent meets another anywhere on a move, which is given by its quad_inverse. It errs
 * toward meeting. */
static inline bool extent_passes(Extent moving, Quad inverse_move, Extent fixed) {
    Quad a = (fixed.low - moving.high) * inverse_move, b = (fixed.high - moving.low) * inverse_move;
    Quad enter = quad_min(a, b), leave = quad_max(a, b);
    return glm_max(glm_max(enter[0], enter[1]), glm_max(enter[2], 0)) <=
           glm_min(glm_min(leave[0], leave[1]), glm_min(leave[2], 1)) * (1 + 1e-5f);
}
