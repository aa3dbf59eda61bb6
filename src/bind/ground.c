/* Finding the ground under a character and standing it on that, all in plain numbers. */
#include "bind/casts.h"
#include "bind/open.h"
#include "bind/values.h"
#include "math/smooth.h"
#include "motor/footing.h"
#include "sim/gravity.h"

/* Nothing where there is no ground. */
static int push_ground(lua_State *L, bool found, const Footing *footing) {
    if (!found) return 0;
    return bind_push_number(L, footing->depth) +
           bind_push_numbers(L, point_from_vec3(footing->normal));
}

/* character:ground_below(distance) -> its depth below the feet, and x, y, z of its normal */
static int l_ground_below(lua_State *L) {
    const Motor *motor = &bind_check_character(L, 1)->motor;
    float distance = bind_check_distance(L, 2);
    Footing footing;
    return push_ground(L, motor_ground_below(bind_world_of(L, 1)->space, motor, distance, &footing),
                       &footing);
}

/* character:ground_at(right, forward, distance) -> likewise */
static int l_ground_at(lua_State *L) {
    const Motor *motor = &bind_check_character(L, 1)->motor;
    float right = (float)bind_check_number(L, 2, "right", MAX_HEIGHT);
    float forward = (float)bind_check_number(L, 3, "forward", MAX_HEIGHT);
    float distance = bind_check_distance(L, 4);
    const Space *space = bind_world_of(L, 1)->space;
    Footing footing;
    return push_ground(L, motor_ground_at(space, motor, right, forward, distance, &footing),
                       &footing);
}

/* character:ease_up(x, y, z, time, dt) -> x, y, z of the up that it then has */
static int l_ease_up(lua_State *L) {
    Motor *motor = &bind_check_character(L, 1)->motor;
    vec3s wanted = bind_check_direction_or_numbers(L, 2, "up");
    int next = lua_type(L, 2) == LUA_TNUMBER ? 5 : 3;
    double time = bind_check_range(L, next, "the smoothing time", 0, INFINITY);
    double dt = bind_check_range(L, next + 1, "dt", 0, 1e6);
    motor_ease_up(world_crowd(bind_world_of(L, 1)), motor, wanted, smoothing_share(time, dt));
    return bind_push_numbers(L, point_from_vec3(motor->axes.up));
}

/* character:own_gravity_xyz() -> x, y, z of its gravity's direction, but for any override */
static int l_own_gravity_xyz(lua_State *L) {
    return bind_push_numbers(L, point_from_vec3(gravity_own(bind_check_character(L, 1))));
}

void bind_open_ground(lua_State *L) {
    static const luaL_Reg methods[] = {{"ground_below", l_ground_below},
                                       {"ground_at", l_ground_at},
                                       {"ease_up", l_ease_up},
                                       {"own_gravity_xyz", l_own_gravity_xyz},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
