/* gait/world.h: worlds, snapshots and casts. */
#include "api/checks.h"
#include "sim/snapshot.h"

#include <float.h>
#include <stdlib.h>

GaitWorldDef gait_world_def_default(void) {
    return (GaitWorldDef){.tick_rate = 60, .gravity = 9.81, .threads = 1, .seed = 1};
}

GaitStatus gait_world_create(const GaitWorldDef *def, GaitWorld **out) {
    World *world = world_create(def->seed);
    if (!world) return GAIT_NO_MEMORY;
    world->crowd.gravity = (float)def->gravity;
    world->crowd.threads = def->threads;
    world->keeps_events = true;
    if (world_set_tick_rate(world, def->tick_rate) != GAIT_OK ||
        fields_first_invalid(world_fields, world) || !is_between(def->threads, 1, MAX_THREADS)) {
        world_destroy(world);
        return GAIT_BAD_VALUE;
    }
    *out = world;
    return GAIT_OK;
}

void gait_world_destroy(GaitWorld *world) {
    if (world && !is_scripted(world)) world_destroy(world);
}

GaitStatus gait_world_step(GaitWorld *world) {
    return is_scripted(world) ? GAIT_SCRIPTED : world_tick(world);
}

const GaitEvent *gait_world_events(const GaitWorld *world, size_t *count) {
    *count = world->kept_events.count;
    return world->kept_events.items;
}

GaitStatus gait_world_snapshot(GaitWorld *world, GaitSnapshot *out) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    Writer writer = {0};
    snapshot_write(world, NULL, 0, &writer);
    if (writer.failed) {
        free(writer.bytes.items);
        return GAIT_NO_MEMORY;
    }
    *out = (GaitSnapshot){writer.bytes.items, writer.bytes.count,
                          snapshot_hash(writer.bytes.items, writer.bytes.count)};
    return GAIT_OK;
}

GaitStatus gait_world_restore(GaitWorld *world, const void *bytes, size_t size) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    Reader scripts, state;
    if (snapshot_open(bytes, size, &scripts, &state) || scripts.next != scripts.end)
        return GAIT_BAD_DATA;
    return snapshot_restore(world, state);
}

void gait_snapshot_free(GaitSnapshot *snapshot) {
    free(snapshot->bytes);
    *snapshot = (GaitSnapshot){0};
}

GaitCastDef gait_cast_def_default(void) {
    return (GaitCastDef){.direction = {0, -1, 0}, .distance = INFINITY};
}

GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out) {
    GaitVec3 along = def->direction;
    double length = sqrt(along.x * along.x + along.y * along.y + along.z * along.z);
    if (!point_within(def->origin, GAIT_MAX_COORDINATE) || !is_between(length, DBL_MIN, DBL_MAX) ||
        !(def->distance >= 0) || !is_between(def->radius, 0, MAX_CAST_SIZE) ||
        !point_within(def->extent, MAX_CAST_SIZE))
        return GAIT_BAD_VALUE;
    Filter filter = {.layers = UINT32_MAX, .solids = true, .triggers = def->triggers};
    if (def->layer) {
        int layer = names_find(&world->names.layers, def->layer);
        if (layer == NO_NAME) return GAIT_UNKNOWN_NAME;
        filter.layers = 1u << layer;
    }
    vec3s direction =
        vec3_from_point((Point){along.x / length, along.y / length, along.z / length});
    Capsule capsule = {.b = vec3_from_point(def->extent), .radius = (float)def->radius};
    float distance = (float)def->distance;
    Hit hit;
    bool found = def->radius > 0
                     ? space_cast_capsule(world->space, def->origin, capsule, direction, distance,
                                          filter, &hit)
                     : space_cast_ray(world->space, def->origin, direction, distance, filter, &hit);
    *out = found ? (GaitHit){true, hit.point, point_from_vec3(hit.normal), hit.distance, hit.body}
                 : (GaitHit){0};
    return GAIT_OK;
}
