/* Lists the solid bodies whose bounds a query touches. */
#pragma once

#include "collision/kernels/cache_bounds.h"
#include "collision/kernels/gathered.h"
#include "collision/tree/store.h"

static inline bool query_wants(const NearbyQuery *query, const Bounds *bounds, const Entry *entry) {
    return entry->body.layer & query->layers && entry->body.id != query->ignored &&
           entry->body.id != query->also_ignored && bounds_touch(&entry->bounds, bounds);
}

/* `needed` is in the world, to the precision of floats. */
void body_cache_fill(BodyCache *cache, const Space *space, const NearbyQuery *query, Aabb needed);

/* Adds those in one tree, and keeps the list in order of id. False if memory runs out. */
bool near_bodies_search(NearBodies *bodies, const BodyTree *tree, const NearbyQuery *query,
                        Aabb aabb);

/* In order of id, those that touch a box around the query's origin. `bodies` has room for a
 * full cache, and `cache` may be NULL. */
static inline bool near_bodies_list(NearBodies *bodies, const Space *space, BodyCache *cache,
                                    const NearbyQuery *query, Aabb aabb) {
    const BodyTree *fixed = &space->trees[GROUP_FIXED], *moving = &space->trees[GROUP_MOVING];
    Bounds bounds = aabb_in_world(query->frame.origin, aabb);
    /* Where the level is one mesh, there is nothing to look for. */
    if (fixed->leaf_count + moving->leaf_count == 1) {
        const BodyTree *tree = fixed->root ? fixed : moving;
        bodies->items[0] = tree->nodes.items[tree->root].entry;
        bodies->count = query_wants(query, &bounds, bodies->items[0]);
        return true;
    }
    Float4 origin = float4_of(vec3_from_point(query->frame.origin));
    Aabb needed = {origin + aabb.low, origin + aabb.high};
    if (cache && (cache->stamp != space->stamp || !cache_bounds_contain(&cache->covered, needed)))
        body_cache_fill(cache, space, query, needed);
    size_t count = 0;
    bool cached = cache && cache->covered.count <= CACHED_BODIES;
    for (uint32_t i = 0; cached && i < cache->covered.count; i++) {
        const Entry *entry = fixed->nodes.items[cache->nodes[i]].entry;
        if (query_wants(query, &bounds, entry)) bodies->items[count++] = entry;
    }
    bodies->count = count;
    return (cached || near_bodies_search(bodies, fixed, query, aabb)) &&
           (!moving->root || near_bodies_search(bodies, moving, query, aabb));
}
