#include "collision/kernels/cache_bounds.h"

/* A cache covers a query, this many seconds of its travel, and this margin in metres all round.
 * Both are scaled by `padding`, which grows while it has room to spare and shrinks when it
 * overflows. */
#define CACHE_SECONDS 0.2f
#define CACHE_MARGIN 0.2f
#define MIN_PADDING 0.4f
#define MAX_PADDING 4.0f
#define MAX_AHEAD 32.0f /* metres, so that its cells stay small */

static float next_padding(const CacheBounds *covered, uint32_t size) {
    float fraction = (float)covered->count / (float)size;
    float growth = fraction < 0.4f ? 1.5f : fraction > 1 ? 0.5f : fraction > 0.75f ? 0.8f : 1;
    return glm_clamp(covered->padding > 0 ? covered->padding * growth : 1, MIN_PADDING,
                     MAX_PADDING);
}

Aabb cache_bounds_reset(CacheBounds *covered, uint32_t size, const CacheRequest *request) {
    float padding = next_padding(covered, size);
    Aabb aabb = request->needed;
    for (int i = 0; i < request->query->capsule_count; i++) {
        const Capsule *capsule = &request->query->shape[i];
        Aabb around =
            aabb_expanded(axis_aabb(request->view, capsule), float4_splat(capsule->radius));
        aabb = (Aabb){float4_min(aabb.low, request->origin + around.low),
                      float4_max(aabb.high, request->origin + around.high)};
    }
    Float4 ahead = float4_of(request->velocity) * (padding * CACHE_SECONDS), none = float4_splat(0);
    aabb.low += float4_max(float4_min(ahead, none), float4_splat(-MAX_AHEAD));
    aabb.high += float4_min(float4_max(ahead, none), float4_splat(MAX_AHEAD));
    aabb = aabb_expanded(aabb, float4_splat(CACHE_MARGIN * padding));
    *covered = (CacheBounds){float4_to_vec3(aabb.low), padding, float4_to_vec3(aabb.high), 0};
    return aabb;
}
