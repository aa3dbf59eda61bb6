#include "world/queries.h"

bool world_cast(World *world, const WorldQuery *query, vec3s direction, float distance, Hit *hit) {
    Hit other;
    bool found =
        query->capsule.radius == 0
            ? space_cast_ray(world->space, query->origin, direction, distance, query->filter, hit)
            : space_cast_capsule(world->space, query->origin, query->capsule, direction, distance,
                                 query->filter, hit);
    if (!query->characters ||
        !crowd_cast(world_crowd(world), query->origin, query->capsule, direction,
                    found ? hit->distance : distance, query->ignored, &other))
        return found;
    *hit = other;
    return true;
}

size_t world_overlap(World *world, const WorldQuery *query, Hit *hits, size_t capacity) {
    size_t count = space_overlap_capsule(world->space, query->origin, query->capsule, query->filter,
                                         hits, capacity);
    if (!query->characters) return count;
    size_t used = count < capacity ? count : capacity;
    return count + crowd_overlap(world_crowd(world), query->origin, query->capsule, query->ignored,
                                 hits + used, capacity - used);
}
