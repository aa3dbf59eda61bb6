/* Adding, placing and removing characters; their shapes, deaths and the triggers that they are in.
 */
#include "script/open.h"
#include "script/runtime/entry.h"
#include "script/values/values.h"

#include <float.h>

/* A list of { from =, to =, radius = } that the library has checked. */
static MotorShape read_capsules(lua_State *L, int list) {
    MotorShape shape = {.count = (int32_t)lua_rawlen(L, list)};
    if (shape.count < 1 || shape.count > MOTOR_MAX_CAPSULES)
        bind_fail(L, "a character has from 1 to %d capsules", MOTOR_MAX_CAPSULES);
    for (int i = 0; i < shape.count; i++) {
        lua_rawgeti(L, list, i + 1);
        int part = lua_gettop(L);
        lua_getfield(L, part, "from");
        lua_getfield(L, part, "to");
        lua_getfield(L, part, "radius");
        shape.capsules[i] =
            (Capsule){bind_check_vec3(L, part + 1, "from", MAX_HEIGHT),
                      bind_check_vec3(L, part + 2, "to", MAX_HEIGHT),
                      (float)bind_check_range(L, part + 3, "radius", MIN_RADIUS, MAX_RADIUS)};
        lua_pop(L, 4);
    }
    return shape;
}

/* add_character(world, position, yaw, radius, height, capsules) -> id */
static int l_add_character(lua_State *L) {
    World *world = bind_check_world(L, 1);
    Point position = bind_check_point(L, 2, "position");
    double yaw = bind_check_angle(L, 3, "yaw");
    float radius = (float)luaL_checknumber(L, 4), height = (float)luaL_checknumber(L, 5);
    MotorShape shape =
        lua_istable(L, 6) ? read_capsules(L, 6) : motor_upright_shape(radius, height);
    Character *character;
    bind_check_status(L, world_add_character(world, position, yaw, &shape, &character),
                      "character");
    character->wanted_radius = radius;
    character->wanted_height = height;
    lua_pushinteger(L, character->motor.id);
    return 1;
}

/* set_capsules(character, capsules) -> whether there was room */
static int l_set_capsules(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    MotorShape shape = read_capsules(L, 2);
    return bind_push_boolean(L, character_set_shape(bind_world_of(L, 1), character, &shape));
}

/* remove_character(character), once it has no scripts left */
static int l_remove_character(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    world_remove_character(bind_world_of(L, 1), character);
    return 0;
}

/* set_movement(character, self, code, callbacks, independent_look, pure_input) */
static int set_movement(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    bind_set_script(handle->binding, &handle->character->movement, 2, (int)lua_tointeger(L, 3),
                    (uint32_t)lua_tointeger(L, 4));
    handle->character->independent_look = lua_toboolean(L, 5);
    handle->character->input_memo = (InputMemo){.pure = lua_toboolean(L, 6)};
    return 0;
}
ENTRY(set_movement, TAG_CHARACTER)

static int l_teleport(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    Point position = bind_check_point(L, 2, "the position");
    character_teleport(character, position,
                       lua_isnoneornil(L, 3) ? character->motor.yaw
                                             : bind_check_angle(L, 3, "the yaw"));
    return 0;
}

static int set_dead(lua_State *L) {
    abilities_set_dead(bind_world_of(L, 1), bind_check_character(L, 1),
                       bind_check_boolean(L, 3, "dead"));
    return 0;
}
ENTRY(set_dead, TAG_CHARACTER)

/* character:inside(layers) -> whether it is in a trigger on one of them */
static int l_inside(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    return bind_push_boolean(L, character->inside_layers &
                                    bind_check_layers(L, 2, bind_world_of(L, 1)));
}

/* character:trigger(n, layers) -> the nth oldest trigger on them that it is in, or nil */
static int l_trigger(lua_State *L) {
    const Visits *visits = bind_check_character(L, 1)->visits;
    double wanted = bind_check_range(L, 2, "the trigger's number", 1, DBL_MAX);
    World *world = bind_world_of(L, 1);
    uint32_t layers = lua_toboolean(L, 3) ? bind_check_layers(L, 3, world) : UINT32_MAX;
    for (size_t i = 0; visits && i < visits->inside.count; i++) {
        const Body *body = space_find(world->space, visits->inside.items[i]);
        if (!body || !(body->layer & layers) || --wanted >= 1) continue;
        bind_push_body(L, 1, body->id);
        return 1;
    }
    return bind_push_nil(L);
}

void bind_open_character(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_character", l_add_character},
                                         {"set_capsules", l_set_capsules},
                                         {"remove_character", l_remove_character},
                                         {"set_movement", l_set_movement},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"teleport", l_teleport}, {"inside", l_inside}, {"trigger", l_trigger}, {NULL, NULL}};
    static const Property properties[] = {
        FIELD_PROPERTY("dead", Character, dead, FIELD_BOOL, .set = l_set_dead),
        FIELD_PROPERTY("teleport_count", Character, teleport_count, FIELD_U32, .set = NULL),
        {.get = NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_CHARACTER, methods, properties);
}
