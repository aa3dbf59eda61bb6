/* The motor's parameters and size, for lua/gait/character/motor.lua. */
#include "script/open.h"
#include "script/values/fields.h"

/* set_motor(character, changed, radius, height): the parameters that are not at their defaults, and
 * its size unless it has capsules of its own */
static int l_set_motor(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    MotorParams params = motor_default_params();
    lua_settop(L, 4);
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        const Field *field = fields_find(motor_param_fields, lua_tostring(L, -2));
        if (field) bind_check_field(L, -1, field, world, &params);
    }
    character->motor.params = params;
    motor_params_changed(&character->motor);
    if (lua_toboolean(L, 3))
        character_want_size(world, character, (float)lua_tonumber(L, 3), (float)lua_tonumber(L, 4));
    return 0;
}

static int get_radius(lua_State *L) {
    return bind_push_number(L, character_radius(bind_check_character(L, 1)));
}

static int get_height(lua_State *L) {
    return bind_push_number(L, character_height(bind_check_character(L, 1)));
}

static void add_property(lua_State *L, Property property) {
    *(Property *)lua_newuserdatauv(L, sizeof property, 0) = property;
    lua_setfield(L, -2, property.field.name);
}

/* Pushes, by name, the Properties that read the size and the flags. The library sets them. */
static void push_properties(lua_State *L) {
    lua_newtable(L);
    add_property(L, (Property)PROPERTY("radius", .get = get_radius));
    add_property(L, (Property)PROPERTY("height", .get = get_height));
    for (size_t i = 0; i < motor_param_fields.count; i++) {
        Field field = motor_param_fields.fields[i];
        field.offset += offsetof(Motor, params);
        if (field.type == FIELD_BOOL) add_property(L, (Property){.field = field});
    }
}

void bind_open_motor_params(lua_State *L) {
    MotorParams defaults = motor_default_params();
    lua_pushcfunction(L, l_set_motor);
    lua_setfield(L, -2, "set_motor");
    push_properties(L);
    lua_setfield(L, -2, "motor_properties");
    bind_push_declarations(L, motor_param_fields, &defaults);
    lua_setfield(L, -2, "motor_params");
}
