/* gait/world.h: bodies. */
#include "api/body.h"

#include "api/checks.h"

#include <float.h>

GaitBodyDef gait_body_def_default(void) {
    return (GaitBodyDef){.size = {1, 1, 1},
                         .radius = 0.5,
                         .rotation = {0, 0, 0, 1},
                         .layer = "default",
                         .friction = 1};
}

GaitStatus embed_mesh(World *world, const GaitBodyDef *def, Mesh **out) {
    if (!def->vertices || !def->indices) return GAIT_BAD_VALUE;
    GaitStatus status = mesh_create((const vec3s *)def->vertices, def->vertex_count, def->indices,
                                    def->triangle_count, out);
    return status == GAIT_OK ? world_adopt_mesh(world, out) : status;
}

static GaitStatus give_shape(World *world, const GaitBodyDef *def, Body *body) {
    GaitVec3 size = def->size;
    switch (def->shape) {
    case GAIT_BOX:
        body->shape = BODY_BOX;
        body->half_size = glms_vec3_scale(vec3_from_point(size), 0.5f);
        return point_within(size, MAX_BODY_SIZE) && size.x > 0 && size.y > 0 && size.z > 0
                   ? GAIT_OK
                   : GAIT_BAD_VALUE;
    case GAIT_SPHERE:
        body->shape = BODY_SPHERE;
        body->radius = (float)def->radius;
        return is_between(def->radius, FLT_MIN, MAX_BODY_SIZE) ? GAIT_OK : GAIT_BAD_VALUE;
    case GAIT_MESH: body->shape = BODY_MESH; return embed_mesh(world, def, &body->mesh);
    }
    return GAIT_BAD_VALUE;
}

GaitStatus gait_world_add_body(GaitWorld *world, const GaitBodyDef *def, GaitBodyId *out) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    GaitQuat q = def->rotation;
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!point_within(def->position, GAIT_MAX_COORDINATE) ||
        !is_between(length, DBL_MIN, DBL_MAX) || !is_between(def->friction, 0, MAX_FRICTION) ||
        !def->layer)
        return GAIT_BAD_VALUE;
    Body body = body_default();
    GaitStatus status = give_shape(world, def, &body);
    if (status != GAIT_OK) return status;
    /* Only now, since a layer's name is state, and a call that fails must add none. */
    int layer = names_add(&world->names.layers, def->layer);
    if (layer == NO_NAME) return GAIT_TOO_LARGE;

    body.pose.position = def->position;
    body.pose.rotation = (versors){{(float)(q.x / length), (float)(q.y / length),
                                    (float)(q.z / length), (float)(q.w / length)}};
    body.layer = 1u << layer;
    body.moving = def->moving;
    body.trigger = def->trigger;
    body.crushes = def->crushes;
    body.friction = (float)def->friction;
    status = world_add_body(world, &body);
    if (status == GAIT_OK && out) *out = body.id;
    return status;
}

GaitStatus gait_world_remove_body(GaitWorld *world, GaitBodyId body) {
    if (is_scripted(world)) return GAIT_SCRIPTED;
    if (!space_find(world->space, body)) return GAIT_STALE;
    crowd_remove_body(&world->crowd, body);
    return GAIT_OK;
}

GaitStatus gait_body_set_velocity(GaitWorld *world, GaitBodyId body, GaitVec3 velocity,
                                  GaitVec3 angular_velocity) {
    const Body *found = space_find(world->space, body);
    if (!found) return GAIT_STALE;
    if (!found->moving || !point_within(velocity, MAX_SPEED) ||
        !point_within(angular_velocity, MAX_SPEED))
        return GAIT_BAD_VALUE;
    Body changed = *found;
    changed.velocity = vec3_from_point(velocity);
    changed.angular_velocity = vec3_from_point(angular_velocity);
    return crowd_update_body(&world->crowd, &changed);
}

GaitStatus gait_body_pose(const GaitWorld *world, GaitBodyId body, GaitVec3 *position,
                          GaitQuat *rotation) {
    const Body *found = space_find(world->space, body);
    if (!found) return GAIT_STALE;
    *position = found->pose.position;
    *rotation = public_quat(found->pose.rotation);
    return GAIT_OK;
}
