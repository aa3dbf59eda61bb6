/* gait/query.h. Many threads may be here at once, so a failure leaves no message. */
#include "api/call.h"
#include "world/queries.h"

GaitCastDef gait_cast_def_default(void) {
    return (GaitCastDef){.direction = {0, -1, 0}, .distance = INFINITY};
}

GaitStatus gait_world_cast(const GaitWorld *world, const GaitCastDef *def, GaitHit *out) {
    ENVIRONMENT_SCOPE;
    vec3s direction;
    if (!point_within(def->origin, GAIT_MAX_COORDINATE) ||
        !direction_of(def->direction, &direction) || !(def->distance >= 0) ||
        !(def->radius >= 0 && def->radius <= MAX_CAST_SIZE) ||
        !point_within(def->extent, MAX_CAST_SIZE))
        return GAIT_BAD_VALUE;
    WorldQuery query = {def->origin,
                        .filter = {.layers = UINT32_MAX, .solids = true, .triggers = def->triggers},
                        .characters = def->characters};
    if (def->radius > 0)
        query.capsule = (Capsule){.b = vec3_from_point(def->extent), .radius = (float)def->radius};
    if (def->layer) {
        int layer = names_find(&world->names.layers, def->layer);
        if (layer == NO_NAME) return GAIT_UNKNOWN_NAME;
        query.filter.layers = 1u << layer;
    }
    Hit hit;
    *out = world_cast((World *)world, &query, direction, (float)def->distance, &hit)
               ? (GaitHit){true,
                           hit.point,
                           point_from_vec3(hit.normal),
                           hit.distance,
                           hit.character ? 0 : hit.body,
                           hit.character}
               : (GaitHit){0};
    return GAIT_OK;
}
