/* The box that a cache covers, and how it is chosen from a query. */
#pragma once

#include "collision/kernels/nearby_query.h"
#include "collision/tree/body_tree.h"
#include "math/extent.h"

static inline bool cache_bounds_contain(const CacheBounds *covered, Extent extent) {
    Quad within = quad_where(quad_at_most(quad_load(&covered->low), extent.low),
                             quad_at_most(extent.high, quad_load(&covered->high)));
    return (quad_mask(within) & 7) == 7;
}

/* The bounds of a capsule's axis, from the frame's origin. With no frame, in the capsule's own. */
static inline Extent axis_extent(const Frame *frame, const Capsule *capsule) {
    Quad a = frame ? frame_quad_outward(frame, &capsule->a) : quad_of(capsule->a);
    Quad b = frame ? frame_quad_outward(frame, &capsule->b) : quad_of(capsule->b);
    return extent_merge(extent_at(a), extent_at(b));
}

/* A query as a cache sees it, in that cache's coordinates. */
typedef struct CacheRequest {
    const NearbyQuery *query;
    const Frame *view; /* NULL where the query's axes are the cache's */
    Quad origin;
    vec3s velocity;
    Extent needed;
} CacheRequest;

/* Empties a cache of this size, and chooses what it is to cover next. */
Extent cache_bounds_reset(CacheBounds *covered, uint32_t size, const CacheRequest *request);

static inline Bounds extent_bounds(Point origin, Extent extent) {
    return (Bounds){
        {origin.x + extent.low[0], origin.y + extent.low[1], origin.z + extent.low[2]},
        {origin.x + extent.high[0], origin.y + extent.high[1], origin.z + extent.high[2]}};
}
