/* The tools that movement types turn a character with. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/values.h"
#include "world/characters/movement.h"
#include "world/characters/walking.h"

#include <float.h>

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
    double input[2], yaw = bind_check_angle(L, 2, "the yaw");
    double strength = bind_check_number(L, 3, "the strength", MAX_ACTION_VALUE);
    movement_input_toward(character, yaw, strength, character_dt(bind_world_of(L, 1), character),
                          input);
    return bind_push_number(L, input[0]) + bind_push_number(L, input[1]);
}

/* character:steer_to_look(rate) -> degrees a second that never carry it past the look source */
static int l_steer_to_look(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    const Character *character = handle->character;
    double max_rate = bind_check_range(L, 2, "the rate", 0, MAX_ACTION_VALUE) *
                      movement_steering_scale(&character->motor);
    double full_rate = yaw_delta(character->motor.yaw, character->look_yaw) /
                       character_dt(handle->binding->world, character);
    full_rate /= fmax(movement_turn_scale(&character->motor), 1);
    return bind_push_number(L, full_rate > max_rate    ? max_rate
                               : full_rate < -max_rate ? -max_rate
                                                       : full_rate);
}

/* character:yaw_of(direction) -> its heading about the character's up */
static int l_yaw_of(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    vec3s direction = bind_check_vec3_or_numbers(L, 2, "the direction", 2 * GAIT_MAX_COORDINATE);
    return bind_push_number(L, yaw_of_direction(motor->frame, direction));
}

/* character:direction_of(yaw, pitch) -> a unit vector */
static int l_direction_of(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    double pitch = lua_isnoneornil(L, 3) ? 0 : bind_check_angle(L, 3, "the pitch");
    versors facing = yaw_rotation(motor->frame, bind_check_angle(L, 2, "the yaw"), pitch);
    return bind_push_vec3(L, rotate(facing, vec3_of(0, 0, -1)));
}

/* character:turn(degrees, steering, max_rate): replaces what the movement type asked for on this
 * tick */
static int l_turn(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    double turn = bind_check_number(L, 2, "the turn", MAX_ACTION_VALUE);
    double steering =
        lua_isnoneornil(L, 3) ? 0 : bind_check_number(L, 3, "the steering", MAX_ACTION_VALUE);
    double max_rate =
        lua_isnoneornil(L, 4) ? INFINITY : bind_check_range(L, 4, "the rate", 0, INFINITY);
    walking_turn(handle->character, turn, steering, max_rate,
                 character_dt(handle->binding->world, handle->character));
    return 0;
}

/* character:walk(right, forward, pace): replaces this tick's input with one for that velocity */
static int l_walk(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    double right = bind_check_number(L, 2, "right", FLT_MAX);
    double forward = bind_check_number(L, 3, "forward", FLT_MAX);
    double pace =
        lua_isnoneornil(L, 4) ? 1 : bind_check_range(L, 4, "the pace", 0, MAX_ACTION_VALUE);
    walking_ask_for(handle->character, right, forward, pace,
                    character_dt(handle->binding->world, handle->character));
    return 0;
}

/* character:requested_turn() -> those two, and the degrees that they come to on this tick */
static int l_requested_turn(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    const Motor *motor = &character->motor;
    double degrees = movement_requested_turn(motor, character_dt(bind_world_of(L, 1), character));
    lua_pushnumber(L, motor->intent.turn);
    lua_pushnumber(L, motor->intent.steer);
    lua_pushnumber(L, degrees * movement_turn_scale(motor));
    return 3;
}

void bind_open_heading(lua_State *L) {
    static const luaL_Reg methods[] = {{"turn_to_input", l_turn_to_input},
                                       {"turn_to_look", l_turn_to_look},
                                       {"steer_to_look", l_steer_to_look},
                                       {"input_toward", l_input_toward},
                                       {"yaw_of", l_yaw_of},
                                       {"direction_of", l_direction_of},
                                       {"turn", l_turn},
                                       {"walk", l_walk},
                                       {"requested_turn", l_requested_turn},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
