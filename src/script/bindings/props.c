/* Impulses on props, and joints. */
#include "world/objects/props.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/values.h"
#include "world/props/impulse.h"
#include "world/props/joints.h"

/* body:apply_impulse(impulse, point) */
static int l_apply_impulse(lua_State *L) {
    BodyId id = bind_check_body(L, 1)->id;
    vec3s impulse = bind_check_vec3(L, 2, "the impulse", MAX_IMPULSE);
    Point point;
    bool has_point = !lua_isnoneornil(L, 3);
    if (has_point) point = bind_check_point(L, 3, "the point");
    bind_check(L, prop_apply_impulse(bind_world_of(L, 1), id, impulse, has_point ? &point : NULL));
    return 0;
}

/* add_joint(world, kind, options) -> a joint, or nil and a message */
static int add_joint(lua_State *L) {
    JointKind kind = (JointKind)luaL_checkoption(L, 2, NULL, joint_kind_names);
    BodyId id;
    GaitStatus status = joint_add(bind_world_of(L, 1), kind, bind_take_plain(L, 3, "a joint"), &id);
    if (status) return bind_push_refusal(L, status);
    bind_push_body(L, id);
    return 1;
}
ENTRY(add_joint, TAG_WORLD)

/* joint:ends() */
static int l_ends(lua_State *L) {
    BodyId id = bind_check_body(L, 1)->id;
    const World *world = bind_world_of(L, 1);
    const BodyJoint *joint = world_find_body(world, id)->joint;
    if (!joint) bind_fail(L, "only a joint has ends");
    Point from = joint_end_now(world, &joint->ends[END_OTHER]).position;
    Point to = joint_end_now(world, &joint->ends[END_BODY]).position;
    return bind_push_point(L, from) + bind_push_point(L, to);
}

/* world:can_have_props() -> true, or false and the reason */
static int l_can_have_props(lua_State *L) {
    GaitStatus status = props_start(bind_check_world(L, 1));
    if (!status) return bind_push_boolean(L, true);
    bind_push_refusal(L, status);
    lua_pushboolean(L, false);
    lua_replace(L, -3);
    return 2;
}

void bind_open_props(lua_State *L) {
    static const luaL_Reg of_bodies[] = {
        {"apply_impulse", l_apply_impulse}, {"ends", l_ends}, {NULL, NULL}};
    static const luaL_Reg of_worlds[] = {{"can_have_props", l_can_have_props}, {NULL, NULL}};
    lua_pushcfunction(L, l_add_joint);
    lua_setfield(L, -2, "add_joint");
    bind_add_members(L, TAG_BODY, of_bodies, NULL);
    bind_add_members(L, TAG_WORLD, of_worlds, NULL);
    lua_newtable(L);
    for (JointKind kind = 0; kind < JOINT_KINDS; kind++) {
        FieldTable keys[JOINT_KEY_TABLES];
        joint_keys(kind, keys);
        lua_newtable(L);
        for (int i = 0; i < JOINT_KEY_TABLES; i++) bind_add_declarations(L, keys[i], KIND_COUNT);
        lua_setfield(L, -2, joint_kind_names[kind]);
    }
    lua_setfield(L, -2, "joint_keys");
}
