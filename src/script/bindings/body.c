/* Adding and moving bodies. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/values.h"
#include "world/objects/bodies.h"

/* add_body(world, shape, options, mesh hash, external) -> a body, or nil and a message */
static int add_body(lua_State *L) {
    World *world = bind_world_of(L, 1);
    BodyShape shape = (BodyShape)luaL_checkoption(L, 2, NULL, shape_names);
    const MeshEntry *held = shape_has_mesh(shape)
                                ? meshes_find(&world->meshes, (uint64_t)luaL_checkinteger(L, 4))
                                : NULL;
    luaL_argcheck(L, held || !shape_has_mesh(shape), 4, "no such mesh");
    BodyId id;
    GaitStatus status = body_add(world, shape, held ? held->mesh : NULL,
                                 bind_take_plain(L, 3, "a body"), lua_toboolean(L, 5), &id);
    if (status) return bind_push_refusal(L, status);
    bind_push_body(L, id);
    return 1;
}
ENTRY(add_body, TAG_WORLD)

/* mesh_of(body) -> the hash of its mesh, or nil */
static int l_mesh_of(lua_State *L) {
    const Mesh *mesh = bind_check_body(L, 1)->mesh;
    if (!mesh) return bind_push_nil(L);
    lua_pushinteger(L, (lua_Integer)mesh_hash(mesh));
    return 1;
}

/* model_part(body) -> that attribute */
static int l_model_part(lua_State *L) {
    BodyId id = bind_check_body(L, 1)->id;
    return bind_push_value(
        L, value_get(&world_find_body(bind_world_of(L, 1), id)->attributes, "model_part"));
}

/* body:teleport(position, rotation) */
static int l_teleport(lua_State *L) {
    const Body *body = bind_check_body(L, 1);
    Pose pose = {bind_check_point(L, 2, "the position"), body->pose.rotation};
    if (!lua_isnoneornil(L, 3)) pose.rotation = bind_check_quat(L, 3, "the rotation");
    bind_check(L, body_set_pose(bind_world_of(L, 1), body->id, pose, false));
    return 0;
}

/* body:to_world(point) and body:to_local(point) */
static int l_to_world(lua_State *L) {
    Pose pose = bind_check_body(L, 1)->pose;
    return bind_push_point(L, pose_to_world(&pose, bind_check_point(L, 2, "the point")));
}

static int l_to_local(lua_State *L) {
    Pose pose = bind_check_body(L, 1)->pose;
    return bind_push_point(L, pose_to_local(&pose, bind_check_point(L, 2, "the point")));
}

static int l_surface_point(lua_State *L) {
    BodyId id = bind_check_body(L, 1)->id;
    return bind_push_point(
        L, body_surface_point(bind_world_of(L, 1), id, bind_check_point(L, 2, "the point")));
}

static int l_position_xyz(lua_State *L) {
    return bind_push_numbers(L, bind_check_body(L, 1)->pose.position);
}

static int l_bounds(lua_State *L) {
    vec3s low, high;
    body_bounds(bind_check_body(L, 1), &low, &high);
    return bind_push_vec3(L, low) + bind_push_vec3(L, high);
}

/* It is the same table each time, which a script may change in place. */
static int get_surface(lua_State *L) {
    BodyId id = bind_check_body(L, 1)->id;
    BodyInfo *info = world_find_body(bind_world_of(L, 1), id);
    const Value *surface = value_get(&info->attributes, "surface");
    if (value_is_nil(surface)) return bind_push_nil(L);
    if (!info->surface) {
        bind_push_value(L, surface);
        info->surface = bind_ref(L);
        body_mark_dirty(bind_world_of(L, 1), info);
    }
    bind_push_ref(L, info->surface);
    return 1;
}

void bind_open_body(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_body", l_add_body},
                                         {"mesh_of", l_mesh_of},
                                         {"model_part", l_model_part},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"teleport", l_teleport},
                                       {"to_world", l_to_world},
                                       {"to_local", l_to_local},
                                       {"surface_point", l_surface_point},
                                       {"position_xyz", l_position_xyz},
                                       {"bounds", l_bounds},
                                       {NULL, NULL}};
    static const luaL_Reg getters[] = {{"surface", get_surface}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_BODY, methods, getters);
    lua_newtable(L);
    for (int i = 0; i < BODY_KEY_TABLES; i++) bind_add_declarations(L, body_keys[i], KIND_COUNT);
    lua_setfield(L, -2, "body_keys");
}
