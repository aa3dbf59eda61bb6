#include "collision/kernels.h"

#include <stdlib.h>
#include <string.h>

Nearby *nearby_create(void) {
    Nearby *nearby = calloc(1, sizeof *nearby);
    if (!nearby) return NULL;
    nearby->kernels = &kernels_baseline;
    if (nearby_grow(nearby, 64) && array_reserve(&nearby->pieces, NEARBY_CACHE_SIZE)) return nearby;
    nearby_destroy(nearby);
    return NULL;
}

void nearby_destroy(Nearby *nearby) {
    if (!nearby) return;
    free(nearby->rows);
    free(nearby->solids.items);
    free(nearby->pieces.items);
    free(nearby);
}

bool nearby_grow(Nearby *nearby, size_t columns) {
    /* An odd number of vectors, so that the rows do not all share a set of the processor's cache.
     */
    size_t stride = (columns / LANES * 2 + 1) * LANES, bytes = ROW_COUNT * stride * sizeof(float);
    float *rows = aligned_alloc(sizeof(float[LANES]), bytes);
    if (!rows) return false;
    memset(rows, 0, bytes);
    for (size_t row = 0; row < ROW_COUNT && nearby->rows; row++)
        memcpy(rows + row * stride, nearby->rows + row * nearby->stride,
               nearby->count * sizeof *rows);
    free(nearby->rows);
    nearby->rows = rows;
    nearby->stride = stride;
    return true;
}

bool nearby_gather(Nearby *nearby, const Space *space, NearbyCache *cache,
                   const NearbyQuery *query) {
    nearby->kernels = space->kernels;
    return space->kernels->gather(nearby, space, cache, query);
}

static bool make_room(const Nearby *nearby, Contacts *contacts) {
    return array_reserve(contacts, contacts->count + nearby->count + nearby->solids.count);
}

bool nearby_planes(const Nearby *nearby, const Capsule *capsule, float max_gap,
                   Contacts *contacts) {
    if (!make_room(nearby, contacts)) return false;
    if (nearby->count) nearby->kernels->planes(nearby, capsule, max_gap, contacts);
    for (size_t i = 0; i < nearby->solids.count; i++) {
        Contact *next = &contacts->items[contacts->count];
        contacts->count +=
            solid_plane(&nearby->solids.items[i], *capsule, next) && next->gap < max_gap;
    }
    return true;
}

bool nearby_drop(const Nearby *nearby, vec3s center, float radius, float min_gap, float max_gap,
                 Contacts *contacts) {
    if (!make_room(nearby, contacts)) return false;
    nearby->kernels->drop(nearby, center, radius, min_gap, max_gap, contacts);
    for (size_t i = 0; i < nearby->solids.count; i++) {
        Contact *next = &contacts->items[contacts->count];
        contacts->count += solid_drop(&nearby->solids.items[i], center, radius, next) &&
                           next->gap >= min_gap && next->gap <= max_gap;
    }
    return true;
}

bool nearby_sweep(const Nearby *nearby, Capsule capsule, vec3s direction, float distance,
                  Contacts *contacts) {
    if (!make_room(nearby, contacts)) return false;
    if (nearby->count) nearby->kernels->sweep(nearby, capsule, direction, distance, contacts);
    for (size_t i = 0; i < nearby->solids.count; i++)
        contacts->count += solid_sweep(&nearby->solids.items[i], capsule, direction, distance,
                                       &contacts->items[contacts->count]);
    return true;
}
