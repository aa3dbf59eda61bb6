/* Adding and removing characters, and their heading, look source and animator parameters. */
#include "bind/entry.h"
#include "bind/open.h"
#include "bind/values.h"
#include "math/rotation.h"

#include <float.h>

static double check_angle(lua_State *L, int index, const char *what) {
    return yaw_wrap(bind_check_number(L, index, what, DBL_MAX));
}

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
    double yaw = check_angle(L, 3, "yaw");
    float radius = (float)luaL_checknumber(L, 4), height = (float)luaL_checknumber(L, 5);
    MotorShape shape = lua_istable(L, 6) ? read_capsules(L, 6)
                                         : motor_upright_shape(radius, fmaxf(height, 2 * radius));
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
    return bind_push_boolean(
        L, motor_resize(world_crowd(bind_world_of(L, 1)), &character->motor, &shape));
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
                       lua_isnoneornil(L, 3) ? character->motor.yaw : check_angle(L, 3, "the yaw"));
    return 0;
}

static int set_yaw(lua_State *L) {
    Motor *motor = &bind_check_character(L, 1)->motor;
    motor_set_yaw(world_crowd(bind_world_of(L, 1)), motor, check_angle(L, 3, "yaw"));
    return 0;
}

static int set_look_yaw(lua_State *L) {
    bind_check_character(L, 1)->look_yaw = check_angle(L, 3, "look_yaw");
    return 0;
}

static int set_look_pitch(lua_State *L) {
    bind_check_character(L, 1)->look_pitch = bind_check_number(L, 3, "look_pitch", 90);
    return 0;
}

static int get_rotation(lua_State *L) {
    const Motor *motor = &bind_check_character(L, 1)->motor;
    return bind_push_quat(L, yaw_rotation(motor->frame, motor->yaw, 0));
}

static int get_look_direction(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    versors look = yaw_rotation(character->motor.frame, character->look_yaw, character->look_pitch);
    return bind_push_vec3(L, rotate(look, vec3_of(0, 0, -1)));
}

static int get_facing_look(lua_State *L) {
    return bind_push_boolean(L, character_faces_look(bind_check_character(L, 1)));
}

/* character:turn_to_input(x, y) -> degrees to where a stick points, seen from the look source */
static int l_turn_to_input(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    double x = bind_check_number(L, 2, "x", DBL_MAX), y = bind_check_number(L, 3, "y", DBL_MAX);
    if (x == 0 && y == 0) return bind_push_number(L, 0);
    return bind_push_number(
        L, yaw_delta(character->motor.yaw, character->look_yaw + yaw_of_input(x, y)));
}

static int l_turn_to_look(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    return bind_push_number(L, yaw_delta(character->motor.yaw, character->look_yaw));
}

/* character:input_toward(yaw, strength) -> x, y */
static int l_input_toward(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    double input[2], yaw = check_angle(L, 2, "the yaw");
    double strength = bind_check_number(L, 3, "the strength", MAX_ACTION_VALUE);
    character_input_toward(character, yaw, strength, bind_world_of(L, 1)->dt, input);
    return bind_push_number(L, input[0]) + bind_push_number(L, input[1]);
}

/* rotation_speed as a multiple of its default */
static int get_steering_scale(lua_State *L) {
    const MotorParams *params = &bind_check_character(L, 1)->motor.params;
    return bind_push_number(L, params->rotation_speed / motor_default_params().rotation_speed);
}

/* character:yaw_of(direction) -> its heading about the character's up */
static int l_yaw_of(lua_State *L) {
    const Motor *motor = &bind_check_character(L, 1)->motor;
    vec3s direction = bind_check_vec3_or_numbers(L, 2, "the direction", 2 * GAIT_MAX_COORDINATE);
    return bind_push_number(L, yaw_of_direction(motor->frame, direction));
}

/* character:direction_of(yaw, pitch) -> a unit vector */
static int l_direction_of(lua_State *L) {
    const Motor *motor = &bind_check_character(L, 1)->motor;
    double pitch = lua_isnoneornil(L, 3) ? 0 : check_angle(L, 3, "the pitch");
    versors facing = yaw_rotation(motor->frame, check_angle(L, 2, "the yaw"), pitch);
    return bind_push_vec3(L, rotate(facing, vec3_of(0, 0, -1)));
}

/* character:turn(degrees, steering): replaces what the movement type asked for on this tick */
static int l_turn(lua_State *L) {
    MotorIntent *intent = &bind_check_character(L, 1)->motor.intent;
    double turn = bind_check_number(L, 2, "the turn", MAX_ACTION_VALUE);
    intent->steer = lua_isnoneornil(L, 3)
                        ? 0
                        : (float)bind_check_number(L, 3, "the steering", MAX_ACTION_VALUE);
    intent->turn = (float)turn;
    return 0;
}

static int set_dead(lua_State *L) {
    abilities_set_dead(bind_world_of(L, 1), bind_check_character(L, 1),
                       bind_check_boolean(L, 3, "dead"));
    return 0;
}
ENTRY(set_dead, TAG_CHARACTER)

/* parameter(character, name) -> an animator parameter, as a number */
static int l_parameter(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    float parameters[MAX_PARAMETERS];
    int index = bind_check_name(L, 2, &world->names.parameters, "animator parameter", false);
    parameters_publish(world, character, parameters);
    return bind_push_number(L, parameters[index]);
}

/* add_parameter(world, name) */
static int l_add_parameter(lua_State *L) {
    bind_check_name(L, 2, &bind_check_world(L, 1)->names.parameters, "animator parameter", true);
    return 0;
}

/* set_parameter(character, name, number) */
static int l_set_parameter(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    float value =
        (float)bind_check_number(L, 3, bind_check_text(L, 2, "an animator parameter"), FLT_MAX);
    int index =
        bind_check_name(L, 2, &bind_world_of(L, 1)->names.parameters, "animator parameter", true);
    if (index < FIRST_STORED_PARAMETER)
        bind_fail(L, "the animator's '%s' follows from the character and cannot be set",
                  lua_tostring(L, 2));
    if (!numbers_set(&character->parameters, index - FIRST_STORED_PARAMETER, value))
        bind_check_status(L, GAIT_NO_MEMORY, "animator");
    return 0;
}

/* character:inside(layers) -> whether it is in a trigger on one of them */
static int l_inside(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    return bind_push_boolean(L, character->inside_layers &
                                    bind_check_layers(L, 2, bind_world_of(L, 1)));
}

/* character:trigger(n, layers) -> the nth trigger on them that it is in, oldest body first, or nil
 */
static int l_trigger(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    double wanted = bind_check_range(L, 2, "the trigger's number", 1, DBL_MAX);
    World *world = bind_world_of(L, 1);
    uint32_t layers = lua_toboolean(L, 3) ? bind_check_layers(L, 3, world) : UINT32_MAX;
    for (size_t i = 0; i < character->inside.count; i++) {
        const Body *body = space_find(world->space, character->inside.items[i]);
        if (!body || !(body->layer & layers) || --wanted >= 1) continue;
        bind_push_body(L, 1, body->id);
        return 1;
    }
    lua_pushnil(L);
    return 1;
}

void bind_open_character(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_character", l_add_character},
                                         {"set_capsules", l_set_capsules},
                                         {"remove_character", l_remove_character},
                                         {"set_movement", l_set_movement},
                                         {"parameter", l_parameter},
                                         {"add_parameter", l_add_parameter},
                                         {"set_parameter", l_set_parameter},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"teleport", l_teleport},
                                       {"turn_to_input", l_turn_to_input},
                                       {"turn_to_look", l_turn_to_look},
                                       {"input_toward", l_input_toward},
                                       {"yaw_of", l_yaw_of},
                                       {"direction_of", l_direction_of},
                                       {"turn", l_turn},
                                       {"inside", l_inside},
                                       {"trigger", l_trigger},
                                       {NULL, NULL}};
    static const Property properties[] = {
        FIELD_PROPERTY("yaw", Character, motor.yaw, FIELD_DOUBLE, .set = set_yaw),
        FIELD_PROPERTY("look_yaw", Character, look_yaw, FIELD_DOUBLE, .set = set_look_yaw),
        FIELD_PROPERTY("look_pitch", Character, look_pitch, FIELD_DOUBLE, .set = set_look_pitch),
        FIELD_PROPERTY("dead", Character, dead, FIELD_BOOL, .set = l_set_dead),
        FIELD_PROPERTY("teleport_count", Character, teleport_count, FIELD_U32, .set = NULL),
        PROPERTY("rotation", .get = get_rotation),
        PROPERTY("look_direction", .get = get_look_direction),
        PROPERTY("steering_scale", .get = get_steering_scale),
        PROPERTY("facing_look", .get = get_facing_look),
        {.get = NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_CHARACTER, methods, properties);
}
