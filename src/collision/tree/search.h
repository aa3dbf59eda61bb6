/* Finds the bodies that a query must test. */
#pragma once

#include "collision/shapes/filter.h"
#include "collision/tree/store.h"

static inline bool filter_accepts_group(const Filter *filter, Group group) {
    return group == GROUP_TRIGGERS ? filter->triggers : filter->solids;
}

/* Where a filter meets a body. The result may be `storage`. */
static inline const BodyPlacement *filtered_placement(const Filter *filter, const Entry *entry,
                                                      BodyPlacement *storage) {
    if (!filter->settled || !entry->active_place) return &entry->placement;
    *storage = placement_of(&entry->body.settled);
    return storage;
}

/* A ray or shape on its way, and the first body that it has met so far. */
typedef struct Cast {
    const Space *space;
    Point origin;
    vec3s direction;
    float limit; /* how far it may go; once it has met a body, the distance to that */
    Filter filter;
    const Entry *nearest;
} Cast;

/* Makes a body that is met no further on than the limit the first, unless an older one is as near.
 */
static inline bool cast_accept(Cast *cast, const Entry *entry, float distance) {
    if (cast->nearest && distance == cast->limit && cast->nearest->body.id < entry->body.id)
        return false;
    cast->nearest = entry;
    cast->limit = distance;
    return true;
}

/* Calls `test` with the cast for each body, in the groups that it admits, that may be in the way of
 * a box of this half size round its origin. */
static inline __attribute__((always_inline)) void
cast_search(Cast *cast, vec3s half, void (*test)(const Entry *entry, void *cast)) {
#pragma GCC unroll 3
    for (Group group = 0; group < GROUP_COUNT; group++) {
        const BodyTree *tree = &cast->space->trees[group];
        if (!tree->root || !filter_accepts_group(&cast->filter, group)) continue;
        /* A lone body's own test is as quick as one of its bounds. */
        const Entry *lone = tree->nodes.items[tree->root].entry;
        if (lone)
            test(lone, cast);
        else
            body_tree_along(tree, &(BodyPath){bounds_around(cast->origin, half), cast->direction},
                            &cast->limit, test, cast);
    }
}

/* The bodies that a filter admits, in no fixed order. */
typedef struct BoundsSearch {
    const Space *space;
    Filter filter;
    Bounds bounds;
    Group next_group;
    BodyWalk walk;
} BoundsSearch;

static inline void bounds_search_start(BoundsSearch *search, const Space *space, Filter filter,
                                       Bounds bounds) {
    search->space = space;
    search->filter = filter;
    search->bounds = bounds;
    search->next_group = 0;
    search->walk.count = 0;
}

/* The next whose own bounds touch those given, or NULL. */
static inline const Entry *bounds_search_next(BoundsSearch *search) {
    for (;;) {
        for (; search->walk.count == 0; search->next_group++) {
            if (search->next_group == GROUP_COUNT) return NULL;
            if (filter_accepts_group(&search->filter, search->next_group))
                body_walk_start(&search->walk, &search->space->trees[search->next_group]);
        }
        const Entry *entry = body_walk_bounds(&search->walk, &search->bounds);
        if (entry && admits_body(&search->filter, &entry->body) &&
            bounds_touch(&entry->bounds, &search->bounds))
            return entry;
    }
}
