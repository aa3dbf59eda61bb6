#include "collision/region.h"

#include "collision/tree/search.h"

static const Entry *entry_of(const Body *body) {
    return (const Entry *)((const char *)body - offsetof(Entry, body));
}

const Bounds *space_body_bounds(const Body *body) { return &entry_of(body)->bounds; }

float space_body_advance(const Body *body) { return entry_of(body)->fraction; }

void space_visit_bodies(const Space *space, Bounds bounds,
                        void (*visit)(const Body *body, void *context), void *context) {
    BoundsSearch search;
    bounds_search_start(&search, space,
                        (Filter){.layers = UINT32_MAX, .solids = true, .triggers = true}, bounds);
    for (const Entry *entry; (entry = bounds_search_next(&search));) visit(&entry->body, context);
}

size_t space_active_count(const Space *space) { return space->active.count; }

const Body *space_active_at(const Space *space, size_t index) {
    return &space->active.items[index]->body;
}
