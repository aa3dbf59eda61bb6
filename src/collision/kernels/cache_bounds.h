/* The box that a cache covers, and how it is chosen from a query. */
#pragma once

#include "collision/kernels/nearby_query.h"
#include "collision/tree/body_tree.h"
#include "math/aabb.h"

static inline bool cache_bounds_contain(const CacheBounds *covered, Aabb aabb) {
    Float4 within = float4_and(float4_less_equal(float4_load(&covered->low), aabb.low),
                               float4_less_equal(aabb.high, float4_load(&covered->high)));
    return (float4_movemask(within) & 7) == 7;
}

/* The bounds of a capsule's axis, from the frame's origin. With no frame, in the capsule's own. */
static inline Aabb axis_aabb(const Frame *frame, const Capsule *capsule) {
    Float4 a = frame ? frame_outward4(frame, &capsule->a) : float4_of(capsule->a);
    Float4 b = frame ? frame_outward4(frame, &capsule->b) : float4_of(capsule->b);
    return aabb_merge(aabb_of_point(a), aabb_of_point(b));
}

/* A query as a cache sees it, in that cache's coordinates. */
typedef struct CacheRequest {
    const NearbyQuery *query;
    const Frame *view; /* NULL where the query's axes are the cache's */
    Float4 origin;
    vec3s velocity;
    Aabb needed;
} CacheRequest;

/* Empties a cache of this size, and chooses what it is to cover next. */
Aabb cache_bounds_reset(CacheBounds *covered, uint32_t size, const CacheRequest *request);

static inline Bounds aabb_in_world(Point origin, Aabb aabb) {
    return (Bounds){{origin.x + aabb.low[0], origin.y + aabb.low[1], origin.z + aabb.low[2]},
                    {origin.x + aabb.high[0], origin.y + aabb.high[1], origin.z + aabb.high[2]}};
}
