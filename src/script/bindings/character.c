/* Spawning and placing characters; their descriptions, items, states and the triggers that they are
 * in. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/objects/changes.h"
#include "world/objects/characters.h"
#include "world/objects/items.h"
#include "world/parameters/effects.h"
#include "world/scripts/assignment.h"

#include <float.h>

static vec3s optional_direction(lua_State *L, int table, const char *key) {
    return lua_getfield(L, table, key) == LUA_TNIL ? glms_vec3_zero()
                                                   : bind_check_direction(L, lua_gettop(L), key);
}

/* spawn(world, description, { position, yaw, up, gravity_direction, name, setup_key }) -> a
 * character */
static int spawn(lua_State *L) {
    Placement placement = {.up = optional_direction(L, 3, "up"),
                           .gravity_direction = optional_direction(L, 3, "gravity_direction")};
    if (lua_getfield(L, 3, "position") != LUA_TNIL)
        placement.position = bind_check_point(L, lua_gettop(L), "position");
    lua_getfield(L, 3, "yaw");
    lua_getfield(L, 3, "name");
    lua_getfield(L, 3, "setup_key");
    placement.yaw = lua_tonumber(L, -3);
    placement.name = lua_tostring(L, -2);
    placement.setup_key = lua_tostring(L, -1);
    Value description = bind_check_plain(L, 2, "a character");
    Character *character;
    bind_check(L, character_spawn(bind_world_of(L, 1), &description, &placement, &character));
    bind_push_character(L, character->motor.id);
    return 1;
}
ENTRY(spawn, TAG_WORLD)

/* redescribe(character, key, value): with no key, the value is its whole description */
static int redescribe(lua_State *L) {
    static const char *const keys[] = {"abilities", "items", "input_map", NULL};
    Character *character = bind_check_character(L, 1);
    Value value = bind_check_plain(L, 3, "a character");
    World *world = bind_world_of(L, 1);
    bind_check(L, lua_isnil(L, 2)
                      ? change_whole_description(world, character, &value)
                      : change_description(world, character,
                                           keys[luaL_checkoption(L, 2, NULL, keys)], &value));
    return 0;
}
ENTRY(redescribe, TAG_CHARACTER)

/* character:set_capsules(capsules) -> true, or false and the reason */
static int set_capsules(lua_State *L) {
    Value capsules = bind_check_plain(L, 2, "'capsules'");
    GaitStatus status = change_capsules(bind_world_of(L, 1), bind_check_character(L, 1), &capsules);
    if (status != GAIT_BLOCKED) bind_check(L, status);
    lua_pushboolean(L, !status);
    lua_pushstring(L, gait_status_text(status));
    lua_pop(L, !status);
    return status ? 2 : 1;
}
ENTRY(set_capsules, TAG_CHARACTER)

/* check_capsules(capsules) -> them in their canonical form, or nil and a message */
static int l_check_capsules(lua_State *L) {
    Value capsules;
    Text *error = &bind_scratch(L)->text;
    error->count = 0;
    const char *obstacle = bind_to_plain(L, 1, (Encoder){.binding = NULL}, &capsules);
    if (!obstacle && !shape_of_capsules(&capsules, &(MotorShape){0}, error))
        return bind_push_value(L, &capsules);
    lua_pushnil(L);
    lua_pushfstring(L, obstacle ? "'capsules' must be plain data, without %s" : "%s",
                    obstacle ? obstacle : text_of(error));
    return 2;
}

static int l_teleport(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    Point position = bind_check_point(L, 2, "the position");
    character_teleport(character, position,
                       lua_isnoneornil(L, 3) ? character->motor.yaw
                                             : bind_check_angle(L, 3, "the yaw"));
    return 0;
}

/* character:item(slot) -> the one that is equipped there, or nil */
static int l_item(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    double slot = lua_isnoneornil(L, 2) ? 1 : bind_check_range(L, 2, "'slot'", 1, MAX_ITEM_SLOTS);
    if (slot != floor(slot)) bind_fail_value(L, 2, "'slot'", "a whole number");
    return bind_push_value(L, character_item(character, (int64_t)slot));
}

static int equip(lua_State *L) {
    bind_check(L, character_equip(bind_world_of(L, 1), bind_check_character(L, 1),
                                  luaL_tolstring(L, 2, NULL)));
    return 0;
}
ENTRY(equip, TAG_CHARACTER)

/* character:set_state(name, on) */
static int set_state(lua_State *L) {
    bool on = lua_isnil(L, 3) || bind_check_boolean(L, 3, "'on'");
    bind_check(L, character_set_state(bind_world_of(L, 1), bind_check_character(L, 1),
                                      luaL_tolstring(L, 2, NULL), on));
    return 0;
}
ENTRY(set_state, TAG_CHARACTER)

static int l_in_state(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    size_t place;
    bind_check(
        L, state_index(bind_world_of(L, 1), character, bind_check_text(L, 2, "the state"), &place));
    return bind_push_boolean(L, character->scripted.states[place]);
}

/* character:inside(layers) -> whether it is in a trigger on one of them */
static int l_inside(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    return bind_push_boolean(L, character->inside_layers &
                                    bind_check_layers(L, 2, bind_world_of(L, 1)));
}

/* character:trigger(n, layers) -> the nth oldest trigger on them that it is in, or nil */
static int l_trigger(lua_State *L) {
    const TriggerOverlaps *overlaps = bind_check_character(L, 1)->overlaps;
    double wanted = bind_check_range(L, 2, "the trigger's number", 1, DBL_MAX);
    World *world = bind_world_of(L, 1);
    uint32_t layers = lua_toboolean(L, 3) ? bind_check_layers(L, 3, world) : UINT32_MAX;
    for (size_t i = 0; overlaps && i < overlaps->inside.count; i++) {
        const Body *body = space_find(world->space, overlaps->inside.items[i]);
        if (!body || !(body->layer & layers) || --wanted >= 1) continue;
        bind_push_body(L, body->id);
        return 1;
    }
    return bind_push_nil(L);
}

/* setup_key(character or body) -> how a scene's setup knows it again; nil if it was made in play */
static int l_setup_key(lua_State *L) {
    bool is_body = bind_tag_of(L, 1) == TAG_BODY;
    const Handle *handle = bind_check_handle(L, 1, is_body ? TAG_BODY : TAG_CHARACTER);
    const Value *attributes = is_body
                                  ? &world_find_body(handle->binding->world, handle->id)->attributes
                                  : &handle->character->scripted.attributes;
    return bind_push_value(L, value_get(attributes, "setup_key"));
}

void bind_open_character(lua_State *L) {
    static const luaL_Reg functions[] = {{"spawn", l_spawn},
                                         {"redescribe", l_redescribe},
                                         {"check_capsules", l_check_capsules},
                                         {"setup_key", l_setup_key},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"teleport", l_teleport}, {"set_capsules", l_set_capsules}, {"item", l_item},
        {"equip", l_equip},       {"set_state", l_set_state},       {"in_state", l_in_state},
        {"inside", l_inside},     {"trigger", l_trigger},           {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_set_integer(L, "max_item_slots", MAX_ITEM_SLOTS);
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
