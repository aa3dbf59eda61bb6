/* gait/body.h. */
#include "api/call.h"
#include "world/objects/bodies.h"
#include "world/objects/changes.h"
#include "world/objects/meshes.h"

GaitBodyDef gait_body_def_default(void) {
    return (GaitBodyDef){.size = {1, 1, 1},
                         .radius = 0.5,
                         .rotation = {0, 0, 0, 1},
                         .layer = "default",
                         .friction = 1};
}

static GaitStatus make_mesh(World *world, const GaitBodyDef *def, Mesh **out) {
    if (!def->vertices || !def->indices)
        return world_fail(world, GAIT_BAD_VALUE, "a mesh needs vertices and indices");
    GaitStatus status = mesh_create((const vec3s *)def->vertices, def->vertex_count, def->indices,
                                    def->triangle_count, out);
    return status ? status : meshes_adopt(world, out, &NIL);
}

static GaitStatus add_body(World *world, const GaitBodyDef *def, GaitBodyId *out) {
    static const BodyShape shapes[] = {
        [GAIT_BOX] = BODY_BOX, [GAIT_SPHERE] = BODY_SPHERE, [GAIT_MESH] = BODY_MESH};
    if ((size_t)def->shape >= COUNT_OF(shapes) || !def->layer) return GAIT_BAD_VALUE;
    GaitEntry entries[9] = {{gait_string("position"), gait_vec(def->position)},
                            {gait_string("rotation"), gait_quat(def->rotation)},
                            {gait_string("layer"), gait_string(def->layer)},
                            {gait_string("moving"), gait_boolean(def->moving)},
                            {gait_string("trigger"), gait_boolean(def->trigger)},
                            {gait_string("crushes"), gait_boolean(def->crushes)},
                            {gait_string("friction"), gait_number(def->friction)}};
    size_t count = 7;
    if (def->shape == GAIT_BOX)
        entries[count++] = (GaitEntry){gait_string("size"), gait_vec(def->size)};
    if (def->shape == GAIT_SPHERE)
        entries[count++] = (GaitEntry){gait_string("radius"), gait_number(def->radius)};
    if (def->name) entries[count++] = (GaitEntry){gait_string("name"), gait_string(def->name)};
    Value options = table_of_entries(entries, count);
    Mesh *mesh = NULL;
    GaitStatus status = def->shape == GAIT_MESH ? make_mesh(world, def, &mesh) : GAIT_OK;
    if (!status) status = value_copy(&options, &options);
    return status ? status
                  : body_add(world, shapes[def->shape], mesh, options, def->external,
                             out ? out : &(BodyId){0});
}

GaitStatus gait_world_add_body(GaitWorld *world, const GaitBodyDef *def, GaitBodyId *out) {
    RETURN_ENTERED(world, add_body(world, def, out));
}

GaitStatus gait_world_remove_body(GaitWorld *world, GaitBodyId body) {
    BODY_CALL(found, world, body);
    RETURN_ENTERED(world, change_remove(world, gait_body(body)));
}

GaitStatus gait_body_set_velocity(GaitWorld *world, GaitBodyId body, GaitVec3 velocity,
                                  GaitVec3 angular_velocity) {
    BODY_CALL(found, world, body);
    const Field *linear = fields_find(body_keys[BODY_KEYS_PHYSICAL], "velocity");
    const Field *angular = fields_find(body_keys[BODY_KEYS_PHYSICAL], "angular_velocity");
    Value values[] = {gait_vec(velocity), gait_vec(angular_velocity)};
    GaitStatus status = found->moving
                            ? api_check(world, *linear, &values[0])
                            : world_fail(world, GAIT_BAD_VALUE, "the body is not a moving one");
    if (!status) status = api_check(world, *angular, &values[1]);
    if (!status) status = body_set(world, body, linear, &values[0]);
    return api_result(world, status ? status : body_set(world, body, angular, &values[1]));
}

GaitStatus gait_body_pose(const GaitWorld *world, GaitBodyId body, GaitVec3 *position,
                          GaitQuat *rotation) {
    const Body *found = space_find(world->space, body);
    if (!found) return GAIT_STALE;
    *position = found->pose.position;
    *rotation = value_of_rotation(found->pose.rotation).quat;
    return GAIT_OK;
}

static GaitStatus put(World *world, GaitBodyId body, Value position, Value rotation, bool carries) {
    BODY_CALL(found, world, body);
    GaitStatus status =
        api_check(world, (Field){.name = "position", .type = FIELD_POINT}, &position);
    if (!status)
        status = api_check(world, (Field){.name = "rotation", .type = FIELD_QUAT}, &rotation);
    return api_result(
        world, status ? status
                      : body_set_pose(world, body,
                                      (Pose){position.vec, rotation_of_value(&rotation)}, carries));
}

GaitStatus gait_body_teleport(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                              GaitQuat rotation) {
    return put(world, body, gait_vec(position), gait_quat(rotation), false);
}

GaitStatus gait_body_set_pose(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                              GaitQuat rotation) {
    return put(world, body, gait_vec(position), gait_quat(rotation), true);
}
