/* Finding the ground under a character and standing it on that, all in plain numbers. */
#include "bind/casts.h"
#include "bind/open.h"
#include "bind/probe.h"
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

/* Shows a search under a point of the character's frame, from the height of its knees. */
static void probe_ground(lua_State *L, vec3s under, float depth, bool found) {
    const Motor *motor = bind_check_motor(L, 1);
    under.y = fmaxf(motor->shape.capsules[0].radius, -depth);
    probe_cast(L, (ProbedCast){point_add(motor->position, axes_apply(&motor->axes, under)),
                               glms_vec3_negate(motor->axes.up), under.y + depth, 0, found});
}

/* character:ground_below(distance) -> its depth below the feet, and x, y, z of its normal */
static int l_ground_below(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    float distance = bind_check_distance(L, 2);
    Footing footing;
    bool found = motor_ground_below(bind_world_of(L, 1)->space, motor, distance, &footing);
    if (probe_is_on(L)) probe_ground(L, vec3_of(0, 0, 0), found ? footing.depth : distance, found);
    return push_ground(L, found, &footing);
}

/* character:ground_at(right, forward, distance) -> likewise */
static int l_ground_at(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    float right = (float)bind_check_number(L, 2, "right", MAX_HEIGHT);
    float forward = (float)bind_check_number(L, 3, "forward", MAX_HEIGHT);
    float distance = bind_check_distance(L, 4);
    const Space *space = bind_world_of(L, 1)->space;
    Footing footing;
    bool found = motor_ground_at(space, motor, right, forward, distance, &footing);
    if (probe_is_on(L))
        probe_ground(L, vec3_of(right, 0, -forward), found ? footing.depth : distance, found);
    return push_ground(L, found, &footing);
}

/* The motor keeps only the normal, so its two rays are cast again to be shown. */
static void probe_span(lua_State *L, const Motor *motor, float offset, float distance) {
    for (int side = -1; side <= 1; side += 2) {
        Footing footing;
        float forward = (float)side * offset;
        bool found =
            motor_ground_at(bind_world_of(L, 1)->space, motor, 0, forward, distance, &footing);
        probe_ground(L, vec3_of(0, 0, -forward), found ? footing.depth : distance, found);
    }
}

/* character:ground_between(offset, distance, ledge_depth, follows_line) -> x, y, z of a normal */
static int l_ground_between(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    Span span = {(float)bind_check_range(L, 2, "the offset", 0, MAX_HEIGHT),
                 bind_check_distance(L, 4), lua_toboolean(L, 5)};
    float distance = bind_check_distance(L, 3);
    if (probe_is_on(L)) probe_span(L, motor, span.offset, distance);
    vec3s normal;
    if (!motor_ground_between(bind_world_of(L, 1)->space, motor, span, distance, &normal)) return 0;
    return bind_push_numbers(L, point_from_vec3(normal));
}

/* character:ease_up(x, y, z, time, dt) -> x, y, z of the up that it then has */
static int l_ease_up(lua_State *L) {
    Motor *motor = bind_check_motor(L, 1);
    vec3s wanted = bind_check_direction_or_numbers(L, 2, "up");
    int next = lua_type(L, 2) == LUA_TNUMBER ? 5 : 3;
    double time = bind_check_range(L, next, "the smoothing time", 0, INFINITY);
    double dt = bind_check_range(L, next + 1, "dt", 0, 1e6);
    motor_ease_up(bind_crowd_of(L, 1), motor, wanted, smoothing_share(time, dt));
    return bind_push_numbers(L, point_from_vec3(motor->axes.up));
}

/* character:lean_of(x, y, z) -> the degrees from that to the up that opposes its own gravity */
static int l_lean_of(lua_State *L) {
    vec3s up = glms_vec3_negate(gravity_own(bind_check_character(L, 1)));
    return bind_push_number(
        L, degrees_between(up, bind_check_vec3_or_numbers(L, 2, "the direction", 1e9)));
}

void bind_open_ground(lua_State *L) {
    static const luaL_Reg methods[] = {{"ground_below", l_ground_below},
                                       {"ground_at", l_ground_at},
                                       {"ground_between", l_ground_between},
                                       {"ease_up", l_ease_up},
                                       {"lean_of", l_lean_of},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
