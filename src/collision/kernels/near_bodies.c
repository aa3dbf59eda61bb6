#include "collision/kernels/near_bodies.h"

#include <stdlib.h>

/* Up to this many are sorted faster one by one. */
#define FEW 64

static int compare_ids(const void *first, const void *second) {
    BodyId a = (*(const Entry *const *)first)->body.id,
           b = (*(const Entry *const *)second)->body.id;
    return (a > b) - (a < b);
}

static void sort_by_id(const Entry **entries, size_t count) {
    if (count > FEW) {
        qsort(entries, count, sizeof(const Entry *), compare_ids);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const Entry *entry = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1]->body.id > entry->body.id; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

void body_cache_fill(BodyCache *cache, const Space *space, const NearbyQuery *query, Aabb needed) {
    const BodyTree *tree = &space->trees[GROUP_FIXED];
    CacheRequest request = {query, &query->frame, float4_of(vec3_from_point(query->frame.origin)),
                            query->velocity ? *query->velocity : glms_vec3_zero(), needed};
    Aabb aabb = cache_bounds_reset(&cache->covered, CACHED_BODIES, &request);
    Float4 rounding = float4_max(aabb.high, -aabb.low) * 1e-6f + 1e-3f;
    Bounds bounds = aabb_in_world((Point){0}, aabb_expanded(aabb, rounding));
    cache->stamp = space->stamp;

    const Entry *entries[CACHED_BODIES];
    uint32_t *count = &cache->covered.count;
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));) {
        if ((*count)++ == CACHED_BODIES) return;
        entries[*count - 1] = entry;
    }
    sort_by_id(entries, *count);
    for (uint32_t i = 0; i < *count; i++) cache->nodes[i] = entries[i]->leaf;
}

bool near_bodies_search(NearBodies *bodies, const BodyTree *tree, const NearbyQuery *query,
                        Aabb aabb) {
    Bounds bounds = aabb_in_world(query->frame.origin, aabb);
    BodyWalk walk;
    body_walk_start(&walk, tree);
    for (const Entry *entry; (entry = body_walk_bounds(&walk, &bounds));)
        if (query_wants(query, &bounds, entry) && !array_push(bodies, entry)) return false;
    sort_by_id(bodies->items, bodies->count);
    return true;
}
