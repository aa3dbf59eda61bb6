/* What scripts can ask of a character's motor. */
#include "script/bindings/casts.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/profiler.h"
#include "script/values/values.h"
#include "world/characters/motor_commands.h"

static int l_set_velocity(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    motor_set_velocity(motor, bind_check_vec3_or_numbers(L, 2, "the velocity", MAX_SPEED));
    return 0;
}

static int l_set_local_velocity(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    vec3s local = bind_check_vec3_or_numbers(L, 2, "the velocity", MAX_SPEED / 2);
    motor_set_relative_velocity(motor, axes_apply_forward(&motor->axes, local));
    return 0;
}

static int l_local_velocity(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    return bind_push_local(L, &motor->axes, motor_relative_velocity(motor));
}

static int l_impulse(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    vec3s change = bind_check_vec3_or_numbers(L, 2, "the impulse", MAX_SPEED);
    bind_check(L, character_impulse(bind_world_of(L, 1), character, change));
    return 0;
}

static int l_position_xyz(lua_State *L) {
    return bind_push_numbers(L, bind_check_motor(L, 1)->position);
}

/* character:to_world(right, up, forward) -> x, y, z of that direction; to_local is the reverse */
static int l_to_world(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    vec3s local = bind_check_vec3_or_numbers(L, 2, "the direction", GAIT_MAX_COORDINATE);
    return bind_push_numbers(L, point_from_vec3(axes_apply_forward(&motor->axes, local)));
}

static int l_to_local(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    return bind_push_local(
        L, &motor->axes,
        bind_check_vec3_or_numbers(L, 2, "the direction", 2 * GAIT_MAX_COORDINATE));
}

/* character:move(displacement) -> x, y, z of the move made */
static int l_move(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    vec3s wanted = bind_check_vec3_or_numbers(L, 2, "the displacement", MAX_MOVE);
    return bind_push_numbers(L, point_from_vec3(motor_move(bind_crowd_of(L, 1), motor, wanted)));
}

/* character:drop_through() -> whether it did */
static int l_drop_through(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    lua_pushboolean(L, motor_drop_through(bind_crowd_of(L, 1), motor));
    return 1;
}

static Point optional_position(lua_State *L, int index, const Motor *motor) {
    return lua_isnoneornil(L, index) ? motor->position : bind_check_point(L, index, "the position");
}

/* character:cast(direction, distance, from) -> a hit or nil */
static int l_cast(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    vec3s direction = bind_check_direction(L, 2, "the direction");
    float distance = bind_check_distance(L, 3);
    Hit hit;
    Point from = optional_position(L, 4, motor);
    bool found = motor_cast(bind_crowd_of(L, 1), motor, from, direction, distance, &hit);
    if (profiler_is_on(L))
        profiler_record_sweep(L, motor, from, direction, found ? hit.distance : distance, found);
    return found ? bind_push_hit(L, &hit) : bind_push_nil(L);
}

/* character:fits(position, height) -> whether there is room for it */
static int l_fits(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    MotorShape shape = character->motor.shape;
    if (!lua_isnoneornil(L, 3))
        shape = motor_upright_shape(character_radius(character),
                                    (float)bind_check_range(L, 3, "the height", 0, MAX_HEIGHT));
    Point position = optional_position(L, 2, &character->motor);
    return bind_push_boolean(L,
                             motor_fits(bind_crowd_of(L, 1), &character->motor, &shape, position));
}

static int l_contacts(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    Hit contacts[MOTOR_MAX_CONTACTS];
    return bind_push_hits(L, contacts, motor_contacts(bind_crowd_of(L, 1), motor, contacts));
}

void bind_open_motor(lua_State *L) {
    static const luaL_Reg methods[] = {{"set_velocity", l_set_velocity},
                                       {"set_local_velocity", l_set_local_velocity},
                                       {"local_velocity", l_local_velocity},
                                       {"impulse", l_impulse},
                                       {"position_xyz", l_position_xyz},
                                       {"to_world", l_to_world},
                                       {"to_local", l_to_local},
                                       {"move", l_move},
                                       {"drop_through", l_drop_through},
                                       {"cast", l_cast},
                                       {"fits", l_fits},
                                       {"contacts", l_contacts},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
