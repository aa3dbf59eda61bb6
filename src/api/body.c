/* gait/body.h. */
#include "api/body_mesh.h"
#include "api/request.h"
#include "world/objects/bodies.h"
#include "world/objects/changes.h"
#include "world/objects/name_lookup.h"

GaitBodyDef gait_body_def_default(void) {
    return (GaitBodyDef){.size = {1, 1, 1},
                         .radius = 0.5,
                         .rotation = {0, 0, 0, 1},
                         .layer = "default",
                         .friction = 1,
                         .solid = true,
                         .scale = 1,
                         .height = 2,
                         .grid.spacing = 1,
                         .height_scale = 1};
}

/* As an owned table of the keys that body_add takes. */
static GaitStatus options_of(const GaitBodyDef *def, Value *out) {
    bool has_layer = def->solid || strcmp(def->layer, "default") != 0;
    bool has_axis = def->shape == GAIT_CAPSULE || def->shape == GAIT_CYLINDER;
    bool is_scaled = def->file && def->shape != GAIT_HEIGHTFIELD && def->scale != 1;
    GaitEntry entries[] = {gait_entry("position", gait_vec(def->position)),
                           gait_entry("rotation", gait_quat(def->rotation)),
                           gait_entry("moving", gait_boolean(def->moving)),
                           gait_entry("trigger", gait_boolean(def->trigger)),
                           gait_entry("crushes", gait_boolean(def->crushes)),
                           gait_entry("one_way", gait_boolean(def->one_way)),
                           gait_entry("solid", gait_boolean(def->solid)),
                           gait_entry("friction", gait_number(def->friction)),
                           gait_entry("mass", def->mass != 0 ? gait_number(def->mass) : NIL),
                           gait_entry("hosted", def->hosted ? gait_boolean(true) : NIL),
                           gait_entry("name", gait_string(def->name)),
                           gait_entry("layer", has_layer ? gait_string(def->layer) : NIL),
                           gait_entry("size", def->shape == GAIT_BOX ? gait_vec(def->size) : NIL),
                           gait_entry("radius", def->shape == GAIT_SPHERE || has_axis
                                                    ? gait_number(def->radius)
                                                    : NIL),
                           gait_entry("height", has_axis ? gait_number(def->height) : NIL),
                           gait_entry("scale", is_scaled ? gait_number(def->scale) : NIL)};
    return api_options(entries, COUNT_OF(entries), out);
}

static const BodyShape shapes[] = {[GAIT_BOX] = BODY_BOX,
                                   [GAIT_SPHERE] = BODY_SPHERE,
                                   [GAIT_MESH] = BODY_MESH,
                                   [GAIT_CAPSULE] = BODY_CAPSULE,
                                   [GAIT_CYLINDER] = BODY_CYLINDER,
                                   [GAIT_HULL] = BODY_HULL,
                                   [GAIT_HEIGHTFIELD] = BODY_HEIGHTFIELD};

static GaitStatus add_body(World *world, const GaitBodyDef *def, GaitBodyId *out) {
    BodyShape shape = shapes[def->shape];
    Mesh *mesh = NULL;
    Value options;
    if (shape_has_mesh(shape)) TRY(api_body_mesh(world, def, shape, &mesh));
    TRY(options_of(def, &options));
    return body_add(world, shape, mesh, options, def->external, out ? out : &(BodyId){0});
}

GaitStatus gait_world_add_body(GaitWorld *world, const GaitBodyDef *def, GaitBodyId *out) {
    API_CALL;
    REQUIRE(def);
    REQUIRE(def->layer);
    if ((unsigned)def->shape >= COUNT_OF(shapes))
        return world_fail(world, GAIT_BAD_VALUE, "'shape' must be one of GaitShape");
    if (def->file && !shape_has_mesh(shapes[def->shape]))
        return world_fail(
            world, GAIT_BAD_VALUE,
            "a body with a 'file' must be a GAIT_MESH, GAIT_HULL or GAIT_HEIGHTFIELD");
    if (def->file) TRY(api_need_scripts(world));
    RETURN_ENTERED(add_body(world, def, out));
}

GaitStatus gait_world_remove_body(GaitWorld *world, GaitBodyId body) {
    API_CALL;
    FIND_BODY(found, body);
    RETURN_ENTERED(change_remove(world, gait_body(body)));
}

size_t gait_world_bodies(const GaitWorld *world, GaitBodyId *bodies, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; world && i < world->bodies.count; i++)
        if (body_role(world->bodies.items[i]) == ROLE_BODY)
            LIST_ITEM(bodies, capacity, count, world->bodies.items[i]->id);
    return count;
}

GaitBodyId gait_world_find_body(const GaitWorld *world, const char *name) {
    return world && name ? name_lookup_oldest(world, GAIT_TYPE_BODY, name) : 0;
}

GaitLevelDef gait_level_def_default(void) { return (GaitLevelDef){.scale = 1}; }

GaitStatus gait_world_add_level(GaitWorld *world, const GaitLevelDef *def, GaitValue *out) {
    API_CALL;
    REQUIRE(def);
    REQUIRE(def->file);
    TRY(api_check_point(world, "position", def->position));
    TRY(api_check_scale(world, def->scale));
    GaitEntry options[] = {gait_entry("file", gait_string(def->file)),
                           gait_entry("position", gait_vec(def->position)),
                           gait_entry("scale", gait_number(def->scale))};
    SCOPED_VALUE(level);
    TRY(api_request(world, GAIT_BAD_DATA, "level",
                    ARGUMENTS(gait_map(options, COUNT_OF(options)), gait_boolean(def->external)),
                    &level));
    api_give(world, &level, out);
    return GAIT_OK;
}

GaitStatus gait_body_set_velocity(GaitWorld *world, GaitBodyId body, GaitVec3 velocity,
                                  GaitVec3 angular_velocity) {
    API_CALL;
    FIND_BODY(found, body);
    if (!found->moving) return world_fail(world, GAIT_BAD_VALUE, "the body is not a moving one");
    TRY(api_check_vec(world, "angular_velocity", angular_velocity, MAX_SPEED));
    TRY(gait_body_set(world, body, "velocity", gait_vec(velocity)));
    return gait_body_set(world, body, "angular_velocity", gait_vec(angular_velocity));
}

GaitStatus gait_body_pose(const GaitWorld *world, GaitBodyId body, GaitVec3 *position,
                          GaitQuat *rotation) {
    READ_CALL;
    FIND_BODY(found, body);
    api_give_pose(found->pose, position, rotation);
    return GAIT_OK;
}

static GaitStatus put(World *world, GaitBodyId body, GaitVec3 position, Value rotation,
                      bool carries) {
    API_CALL;
    FIND_BODY(found, body);
    TRY(api_check_point(world, "position", position));
    ACCEPT(rotation);
    return api_result(
        world, body_set_pose(world, body, (Pose){position, rotation_of_value(&rotation)}, carries));
}

GaitStatus gait_body_teleport(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                              GaitQuat rotation) {
    return put(world, body, position, gait_quat(rotation), false);
}

GaitStatus gait_body_set_pose(GaitWorld *world, GaitBodyId body, GaitVec3 position,
                              GaitQuat rotation) {
    return put(world, body, position, gait_quat(rotation), true);
}

GaitStatus gait_body_bounds(const GaitWorld *world, GaitBodyId body, GaitVec3 *min, GaitVec3 *max) {
    READ_CALL;
    FIND_BODY(found, body);
    REQUIRE(min);
    REQUIRE(max);
    vec3s low, high;
    body_bounds(found, &low, &high);
    *min = point_from_vec3(low);
    *max = point_from_vec3(high);
    return GAIT_OK;
}

GaitStatus gait_body_surface_point(GaitWorld *world, GaitBodyId body, GaitVec3 point,
                                   GaitVec3 *out) {
    API_CALL;
    FIND_BODY(found, body);
    REQUIRE(out);
    TRY(api_check_point(world, "point", point));
    *out = body_surface_point(world, body, point);
    return GAIT_OK;
}
