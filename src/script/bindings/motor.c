/* What scripts can read of a character's motor, and ask of it. */
#include "script/bindings/casts.h"
#include "script/open.h"
#include "script/runtime/probe.h"
#include "script/values/values.h"
#include "sim/gravity.h"

#define MAX_MOVE 1e4 /* metres at once */

static int get_platform_velocity(lua_State *L) {
    return bind_push_vec3(L, motor_platform_velocity(bind_check_motor(L, 1)));
}

static int set_platform_velocity(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    motor_set_platform_velocity(motor, bind_check_vec3(L, 3, "platform_velocity", MAX_SPEED));
    return 0;
}

static int set_velocity(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    motor_set_velocity(motor, bind_check_vec3(L, 3, "velocity", MAX_SPEED));
    return 0;
}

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
    Motor *motor = bind_check_motor(L, 1);
    vec3s change = bind_check_vec3_or_numbers(L, 2, "the impulse", MAX_SPEED);
    if (glms_vec3_norm(glms_vec3_add(motor->velocity, change)) > 2 * MAX_SPEED)
        bind_fail(L, "the impulse would take the character past %d m/s", (int)MAX_SPEED);
    motor_impulse(motor, change);
    return 0;
}

static int get_speed(lua_State *L) {
    return bind_push_number(L, character_speed(bind_check_character(L, 1)));
}

static int get_vertical_speed(lua_State *L) {
    return bind_push_number(L, motor_vertical_speed(bind_check_motor(L, 1)));
}

static int set_vertical_speed(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    float wanted = (float)bind_check_number(L, 3, "vertical_speed", MAX_SPEED);
    float change = wanted - motor_vertical_speed(motor);
    motor_impulse(motor, glms_vec3_scale(motor->gravity_direction, -change));
    return 0;
}

static int set_up(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    motor_set_up(bind_crowd_of(L, 1), motor, bind_check_direction(L, 3, "up"));
    return 0;
}

/* Zero has no direction, so the last one stays; use_gravity is what turns gravity off. */
static int set_gravity_direction(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    Point given = bind_check_point(L, 3, "gravity_direction");
    if (given.x * given.x + given.y * given.y + given.z * given.z > 0)
        gravity_set_own(character, bind_check_direction(L, 3, "gravity_direction"));
    return 0;
}

static int get_grounded(lua_State *L) {
    return bind_push_boolean(L, motor_grounded(bind_check_motor(L, 1)));
}

static int get_sliding(lua_State *L) {
    return bind_push_boolean(L, bind_check_motor(L, 1)->ground.kind == GROUND_STEEP);
}

/* In the air it is up, so that scripts need no special case. */
static int get_ground_normal(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    return bind_push_vec3(L, motor->ground.kind == GROUND_NONE ? motor->axes.up
                                                               : motor->ground.normal);
}

static int get_ground_point(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    if (motor->ground.kind == GROUND_NONE) return bind_push_nil(L);
    return bind_push_point(L, motor->ground.point);
}

static int get_ground_body(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    bind_push_body(L, 1, motor->ground.kind == GROUND_NONE ? 0 : motor->ground.body);
    return 1;
}

static int get_air_time(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    const Motor *motor = &character->motor;
    bool airborne = !character->was_grounded && !motor_grounded(motor) && !motor->placed;
    return bind_push_number(
        L, airborne ? world_time_since(bind_world_of(L, 1), character->grounded_changed_at) : 0);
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
    if (probe_is_on(L))
        probe_sweep(L, motor, from, direction, found ? hit.distance : distance, found);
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
                                       {"cast", l_cast},
                                       {"fits", l_fits},
                                       {"contacts", l_contacts},
                                       {NULL, NULL}};
    static const Property properties[] = {
        FIELD_PROPERTY("position", Motor, position, FIELD_POINT, .set = NULL),
        FIELD_PROPERTY("up", Motor, axes.up, FIELD_VEC, .set = set_up),
        FIELD_PROPERTY("forward", Motor, axes.forward, FIELD_VEC, .set = NULL),
        FIELD_PROPERTY("right", Motor, axes.right, FIELD_VEC, .set = NULL),
        FIELD_PROPERTY("gravity_direction", Motor, gravity_direction, FIELD_VEC,
                       .set = set_gravity_direction),
        FIELD_PROPERTY("launched", Motor, launched, FIELD_BOOL, .set = NULL),
        FIELD_PROPERTY("crushed", Motor, crushed, FIELD_BOOL, .set = NULL),
        FIELD_PROPERTY("touching_wall", Motor, touching_wall, FIELD_BOOL, .set = NULL),
        FIELD_PROPERTY("wall_normal", Motor, wall_normal, FIELD_VEC, .set = NULL),
        FIELD_PROPERTY("landing_speed", Motor, landing_speed, FIELD_FLOAT, .set = NULL),
        FIELD_PROPERTY("carried_turn", Motor, carried_turn, FIELD_FLOAT, .set = NULL),
        FIELD_PROPERTY("velocity", Motor, velocity, FIELD_VEC, .set = set_velocity),
        PROPERTY("platform_velocity", .get = get_platform_velocity, .set = set_platform_velocity),
        PROPERTY("speed", .get = get_speed),
        PROPERTY("vertical_speed", .get = get_vertical_speed, .set = set_vertical_speed),
        PROPERTY("grounded", .get = get_grounded),
        PROPERTY("sliding", .get = get_sliding),
        PROPERTY("ground_normal", .get = get_ground_normal),
        PROPERTY("ground_point", .get = get_ground_point),
        PROPERTY("ground_body", .get = get_ground_body),
        PROPERTY("air_time", .get = get_air_time),
        {.get = NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, properties);
}
