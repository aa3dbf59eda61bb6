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
    float share = (float)covered->count / (float)size;
    float growth = share < 0.4f ? 1.5f : share > 1 ? 0.5f : share > 0.75f ? 0.8f : 1;
    return glm_clamp(covered->padding > 0 ? covered->padding * growth : 1, MIN_PADDING,
                     MAX_PADDING);
}

Extent cache_bounds_reset(CacheBounds *covered, uint32_t size, const CacheRequest *request) {
    float padding = next_padding(covered, size);
    Extent extent = request->needed;
    for (int i = 0; i < request->query->capsule_count; i++) {
        const Capsule *capsule = &request->query->shape[i];
        Extent around =
            extent_grown(axis_extent(request->view, capsule), quad_fill(capsule->radius));
        extent = (Extent){quad_min(extent.low, request->origin + around.low),
                          quad_max(extent.high, request->origin + around.high)};
    }
    Quad ahead = quad_of(request->velocity) * (padding * CACHE_SECONDS), none = quad_fill(0);
    extent.low += quad_max(quad_min(ahead, none), quad_fill(-MAX_AHEAD));
    extent.high += quad_min(quad_max(ahead, none), quad_fill(MAX_AHEAD));
    extent = extent_grown(extent, quad_fill(CACHE_MARGIN * padding));
    *covered = (CacheBounds){quad_vector(extent.low), padding, quad_vector(extent.high), 0};
    return extent;
}
