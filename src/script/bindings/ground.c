/* Finding the ground under a character and standing it on that, all in plain numbers. */
#include "math/rotation.h"
#include "math/smooth.h"
#include "motor/motor.h"
#include "script/bindings/casts.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/profiler.h"
#include "script/values/values.h"
#include "world/abilities/gravity.h"

#define LEAN_TOLERANCE 1e-3 /* degrees; so that a slope of just the limit is within it */

/* Nothing where there is no ground. */
static int push_ground(lua_State *L, bool found, const GroundHit *ground) {
    if (!found) return 0;
    return bind_push_number(L, ground->depth) +
           bind_push_numbers(L, point_from_vec3(ground->normal));
}

static vec3s own_up(const Character *character) { return glms_vec3_negate(gravity_own(character)); }

/* In degrees; by default there is no limit. */
static double check_max_lean(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 180 : bind_check_range(L, index, "max_lean", 0, 180);
}

static bool leans_within(const Character *character, vec3s normal, double max_lean) {
    return within_degrees(own_up(character), normal, max_lean + LEAN_TOLERANCE);
}

/* Shows a search under a point of the character's frame, from the height of its knees. */
static void record_ground_ray(lua_State *L, vec3s under, float depth, bool found) {
    const Motor *motor = bind_check_motor(L, 1);
    under.y = fmaxf(motor->shape.capsules[0].radius, -depth);
    profiler_record_cast(
        L, (ProfiledCast){point_add(motor->position, axes_apply(&motor->axes, under)),
                          glms_vec3_negate(motor->axes.up), under.y + depth, 0, .found = found});
}

/* character:ground_below(distance, max_lean) -> its depth below the feet, and x, y, z of its normal
 */
static int l_ground_below(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    const Motor *motor = &character->motor;
    float distance = bind_check_distance(L, 2);
    double max_lean = check_max_lean(L, 3);
    GroundHit ground;
    bool found = motor_ground_below(bind_world_of(L, 1)->space, motor, distance, &ground);
    if (profiler_is_on(L))
        record_ground_ray(L, vec3_of(0, 0, 0), found ? ground.depth : distance, found);
    return push_ground(L, found && leans_within(character, ground.normal, max_lean), &ground);
}

/* character:ground_at(right, forward, distance) -> likewise */
static int l_ground_at(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    float right = (float)bind_check_number(L, 2, "right", MAX_HEIGHT);
    float forward = (float)bind_check_number(L, 3, "forward", MAX_HEIGHT);
    float distance = bind_check_distance(L, 4);
    const Space *space = bind_world_of(L, 1)->space;
    GroundHit ground;
    bool found = motor_ground_at(space, motor, right, forward, distance, &ground);
    if (profiler_is_on(L))
        record_ground_ray(L, vec3_of(right, 0, -forward), found ? ground.depth : distance, found);
    return push_ground(L, found, &ground);
}

/* The motor keeps only the normal, so its two rays are cast again to be shown. */
static void record_ground_rays(lua_State *L, const Motor *motor, float offset, float distance) {
    for (int side = -1; side <= 1; side += 2) {
        GroundHit ground;
        float forward = (float)side * offset;
        bool found =
            motor_ground_at(bind_world_of(L, 1)->space, motor, 0, forward, distance, &ground);
        record_ground_ray(L, vec3_of(0, 0, -forward), found ? ground.depth : distance, found);
    }
}

/* character:ground_between(offset, distance, ledge_depth, follows_line, max_lean) -> x, y, z */
static int l_ground_between(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    const Motor *motor = &handle->character->motor;
    Span span = {(float)bind_check_range(L, 2, "the offset", 0, MAX_HEIGHT),
                 bind_check_distance(L, 4), lua_toboolean(L, 5)};
    float distance = bind_check_distance(L, 3);
    double max_lean = check_max_lean(L, 6);
    if (handle->binding->profiled) record_ground_rays(L, motor, span.offset, distance);
    vec3s normal;
    if (!motor_ground_between(handle->binding->world->space, motor, span, distance, &normal) ||
        !leans_within(handle->character, normal, max_lean))
        return 0;
    return bind_push_numbers(L, point_from_vec3(normal));
}

/* character:ease_up(x, y, z, time, dt) -> x, y, z of the up that it then has */
static int l_ease_up(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    Motor *motor = &handle->character->motor;
    vec3s wanted = bind_check_direction_or_numbers(L, 2, "up");
    int next = lua_type(L, 2) == LUA_TNUMBER ? 5 : 3;
    double time = bind_check_range(L, next, "the smoothing time", 0, INFINITY);
    double dt = bind_check_range(L, next + 1, "dt", 0, 1e6);
    Binding *binding = handle->binding;
    World *world = binding->world;
    double fraction = smoothing_factor_cached(&binding->easing, time, dt);
    vec3s up = motor_ease_up(world_crowd(world), motor, wanted, fraction, world->ticking);
    return bind_push_numbers(L, point_from_vec3(up));
}

/* character:lean_of(x, y, z) -> degrees */
static int l_lean_of(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    vec3s direction = bind_check_vec3_or_numbers(L, 2, "the direction", 1e9);
    return bind_push_number(L, degrees_between(own_up(character), direction));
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
