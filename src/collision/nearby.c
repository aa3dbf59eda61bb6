#include "collision/nearby.h"

#include "collision/kernels/kernels.h"

Nearby *nearby_create(void) {
    Nearby *nearby = memory_calloc(1, sizeof *nearby);
    if (!nearby) return NULL;
    nearby->kernels = &kernels_baseline;
    if (nearby_grow(nearby) && array_reserve(&nearby->bodies, CACHED_BODIES)) return nearby;
    nearby_destroy(nearby);
    return NULL;
}

void nearby_destroy(Nearby *nearby) {
    if (!nearby) return;
    memory_free_aligned(nearby->packs);
    memory_free(nearby->solids.items);
    memory_free(nearby->bodies.items);
    memory_free(nearby);
}

bool nearby_gather(Nearby *nearby, const Space *space, NearbyCache *cache,
                   const NearbyQuery *query) {
    nearby->kernels = space->kernels;
    return space->kernels->gather(nearby, space, cache, query);
}

static bool reserve_contacts(const Nearby *nearby, Contacts *contacts) {
    return array_reserve(contacts, contacts->count + nearby->count +
                                       SOLID_MAX_CONTACTS * nearby->solids.count);
}

bool nearby_planes(const Nearby *nearby, const Capsule *capsule, float max_separation,
                   Contacts *contacts) {
    if (!reserve_contacts(nearby, contacts)) return false;
    if (nearby->count) nearby->kernels->planes(nearby, capsule, max_separation, contacts);
    for (size_t i = 0; i < nearby->solids.count; i++)
        contacts->count += solid_planes(&nearby->solids.items[i], capsule, max_separation,
                                        &contacts->items[contacts->count]);
    return true;
}

bool nearby_cast_down(const Nearby *nearby, vec3s center, float radius, float min_distance,
                      float max_distance, Contacts *contacts) {
    if (!reserve_contacts(nearby, contacts)) return false;
    nearby->kernels->cast_down(nearby, center, radius, min_distance, max_distance, contacts);
    for (size_t i = 0; i < nearby->solids.count; i++)
        contacts->count += solid_cast_down(&nearby->solids.items[i], center, radius, min_distance,
                                           max_distance, &contacts->items[contacts->count]);
    return true;
}

bool nearby_sweep(const Nearby *nearby, Capsule capsule, vec3s direction, float distance,
                  Contacts *contacts) {
    if (!reserve_contacts(nearby, contacts)) return false;
    if (nearby->count) nearby->kernels->sweep(nearby, capsule, direction, distance, contacts);
    for (size_t i = 0; i < nearby->solids.count; i++)
        contacts->count += solid_sweep(&nearby->solids.items[i], &capsule, direction, distance,
                                       &contacts->items[contacts->count]);
    return true;
}
