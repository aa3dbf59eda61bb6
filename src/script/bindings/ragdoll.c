/* A character's ragdoll. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/values.h"
#include "world/ragdoll/ragdolls.h"

/* true, or false and the reason */
static int push_outcome(lua_State *L, GaitStatus status) {
    if (status != GAIT_REFUSED) bind_check(L, status);
    lua_pushboolean(L, !status);
    if (status) lua_pushstring(L, text_of(&bind_world_of(L, 1)->error));
    return status ? 2 : 1;
}

/* character:can_ragdoll() */
static int l_can_ragdoll(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    return push_outcome(L, character_can_ragdoll(bind_world_of(L, 1), character));
}

/* character:start_ragdoll() */
static int start_ragdoll(lua_State *L) {
    return push_outcome(L,
                        character_start_ragdoll(bind_world_of(L, 1), bind_check_character(L, 1)));
}
ENTRY(start_ragdoll, TAG_CHARACTER)

/* character:push_ragdoll(impulse, point) */
static int l_push_ragdoll(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    vec3s impulse = bind_check_vec3(L, 2, "the impulse", MAX_IMPULSE);
    bool has_point = !lua_isnoneornil(L, 3);
    Point point = has_point ? bind_check_point(L, 3, "the point") : character->motor.position;
    bind_check(L, character_push_ragdoll(bind_world_of(L, 1), character, impulse,
                                         has_point ? &point : NULL));
    return 0;
}

/* character:stop_ragdoll(fade) -> "front", "back" or nil */
static int l_stop_ragdoll(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    double fade = lua_isnoneornil(L, 2) ? RAGDOLL_DEFAULT_FADE
                                        : bind_check_range(L, 2, "the fade", 0, RAGDOLL_MAX_FADE);
    lua_pushstring(L, character_stop_ragdoll(bind_world_of(L, 1), character, (float)fade));
    return 1;
}

/* character:ragdoll_parts() -> a list of { joint, from, to, radius, mass, velocity } */
static int l_ragdoll_parts(lua_State *L) {
    RagdollCapsule parts[RAGDOLL_BONES];
    size_t count = character_ragdoll_parts(bind_check_character(L, 1), parts);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_newtable(L);
        bind_set_text(L, "joint", parts[i].joint);
        bind_push_point(L, parts[i].from);
        lua_setfield(L, -2, "from");
        bind_push_point(L, parts[i].to);
        lua_setfield(L, -2, "to");
        bind_set_number(L, "radius", parts[i].radius);
        bind_set_number(L, "mass", parts[i].mass);
        bind_set_vec3(L, "velocity", parts[i].velocity);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void bind_open_ragdoll(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"can_ragdoll", l_can_ragdoll},     {"start_ragdoll", l_start_ragdoll},
        {"push_ragdoll", l_push_ragdoll},   {"stop_ragdoll", l_stop_ragdoll},
        {"ragdoll_parts", l_ragdoll_parts}, {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
