#include "collision/kernels/coverage.h"

/* A cache covers a query, this many seconds of its travel, and this margin in metres all round.
 * Both are stretched where it has room to spare, and shrunk where it overflows. */
#define CACHE_SECONDS 0.2f
#define CACHE_MARGIN 0.2f
#define MIN_STRETCH 0.4f
#define MAX_STRETCH 4.0f
#define MAX_AHEAD 32.0f /* metres, so that its cells stay small */

static float next_stretch(const Coverage *coverage, uint32_t size) {
    float share = (float)coverage->count / (float)size;
    float growth = share < 0.4f ? 1.5f : share > 1 ? 0.5f : share > 0.75f ? 0.8f : 1;
    return glm_clamp(coverage->stretch > 0 ? coverage->stretch * growth : 1, MIN_STRETCH,
                     MAX_STRETCH);
}

Extent coverage_renew(Coverage *coverage, uint32_t size, const Errand *errand) {
    float stretch = next_stretch(coverage, size);
    Extent extent = errand->needed;
    for (int i = 0; i < errand->query->capsule_count; i++) {
        const Capsule *capsule = &errand->query->shape[i];
        Extent around =
            extent_grown(axis_extent(errand->view, capsule), quad_fill(capsule->radius));
        extent = (Extent){quad_min(extent.low, errand->origin + around.low),
                          quad_max(extent.high, errand->origin + around.high)};
    }
    Quad ahead = quad_of(errand->velocity) * (stretch * CACHE_SECONDS), none = quad_fill(0);
    extent.low += quad_max(quad_min(ahead, none), quad_fill(-MAX_AHEAD));
    extent.high += quad_min(quad_max(ahead, none), quad_fill(MAX_AHEAD));
    extent = extent_grown(extent, quad_fill(CACHE_MARGIN * stretch));
    *coverage = (Coverage){quad_vector(extent.low), stretch, quad_vector(extent.high), 0};
    return extent;
}
