/* Feeling about in a character's own frame, all in plain numbers: right, up and forward from its
 * feet. A script that uses these works under any gravity, and makes no garbage. */
#include "motor/motor.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/profiler.h"
#include "script/values/values.h"

static vec3s check_three(lua_State *L, int index, const char *what) {
    float part[3];
    for (int i = 0; i < 3; i++)
        part[i] = (float)bind_check_number(L, index + i, what, 4 * GAIT_MAX_COORDINATE);
    return vec3_of(part[0], part[1], part[2]);
}

/* Right, up and forward from `index` on, as an offset in the world. */
static vec3s check_offset(lua_State *L, const Motor *motor, int index, const char *what) {
    return axes_apply_forward(&motor->axes, check_three(L, index, what));
}

static Point check_local_point(lua_State *L, const Motor *motor, int index) {
    return point_add(motor->position, check_offset(L, motor, index, "the point"));
}

typedef struct Ray {
    Point origin;
    vec3s direction;
    float length; /* 0 where the way is too short to have a direction */
} Ray;

/* Arguments 2 to 7 are a place and a way to go from it. */
static Ray check_ray(lua_State *L, const Motor *motor) {
    Point origin = check_local_point(L, motor, 2);
    vec3s displacement = check_offset(L, motor, 5, "the displacement");
    float length = glms_vec3_norm(displacement);
    return length > 1e-6f ? (Ray){origin, glms_vec3_divs(displacement, length), length}
                          : (Ray){.origin = origin};
}

static int push_hit(lua_State *L, const Motor *motor, const Hit *hit) {
    bind_push_number(L, hit->distance);
    bind_push_local(L, &motor->axes, hit->normal);
    bind_push_body(L, hit->character ? 0 : hit->body);
    return 5;
}

/* character:probe(place, way, layers) -> the distance, the normal and the body; or nothing */
static int l_probe(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    World *world = bind_world_of(L, 1);
    Ray ray = check_ray(L, motor);
    Filter filter = motor_query_filter(motor);
    if (!lua_isnoneornil(L, 8))
        filter =
            (Filter){.layers = bind_check_layers(L, 8, world), .triggers = true, .settled = true};
    if (ray.length == 0) return 0;
    Hit hit;
    bool found = space_cast_ray(world->space, ray.origin, ray.direction, ray.length, filter, &hit);
    if (profiler_is_on(L))
        profiler_record_cast(L,
                             (ProfiledCast){ray.origin, ray.direction,
                                            found ? hit.distance : ray.length, 0, .found = found});
    return found ? push_hit(L, motor, &hit) : 0;
}

/* character:sweep(place, way, height) -> likewise, with no body for a character */
static int l_sweep(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    Motor copy = character->motor;
    Ray ray = check_ray(L, &copy);
    if (!lua_isnoneornil(L, 8))
        copy.shape =
            motor_upright_shape(character_radius(character),
                                (float)bind_check_range(L, 8, "the height", 0, MAX_HEIGHT));
    if (ray.length == 0) return 0;
    Hit hit;
    bool found =
        motor_cast(bind_crowd_of(L, 1), &copy, ray.origin, ray.direction, ray.length, &hit);
    if (profiler_is_on(L))
        profiler_record_sweep(L, &copy, ray.origin, ray.direction,
                              found ? hit.distance : ray.length, found);
    return found ? push_hit(L, &copy, &hit) : 0;
}

/* character:nearest(place, radius, body) -> likewise, of the nearest surface; the distance is
 * negative inside a body */
static int l_nearest(lua_State *L) {
    enum { MAX_NEAR_BODIES = 256 };
    const Motor *motor = bind_check_motor(L, 1);
    Point center = check_local_point(L, motor, 2);
    Capsule sphere = {.radius = (float)bind_check_range(L, 5, "the radius", 1e-3, MAX_CAST_SIZE)};
    const Body *only = lua_isnoneornil(L, 6) ? NULL : bind_check_body(L, 6);
    Filter filter = motor_query_filter(motor);
    if (only) filter.layers = only->layer;
    Hit hits[MAX_NEAR_BODIES], *nearest = NULL;
    size_t count = space_overlap_capsule(bind_world_of(L, 1)->space, center, sphere, filter, hits,
                                         MAX_NEAR_BODIES);
    for (Hit *hit = hits; hit < hits + count && hit < hits + MAX_NEAR_BODIES; hit++)
        if (only ? hit->body == only->id : !nearest || hit->distance < nearest->distance)
            nearest = hit;
    if (!nearest) return 0;
    nearest->distance += sphere.radius;
    return push_hit(L, motor, nearest);
}

/* A body is taken where it was when the motor last ran, as those that it carries are. */
static Pose check_frame(lua_State *L) {
    const Character *other = bind_check_other(L, 2, "the frame")->character;
    return other ? motor_pose(&other->motor) : bind_check_body(L, 2)->settled;
}

/* character:point_on(other, place) -> x, y, z of that place in the other's frame */
static int l_point_on(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    Pose frame = check_frame(L);
    return bind_push_numbers(L, pose_to_local(&frame, check_local_point(L, motor, 3)));
}

/* character:offset_to(other, x, y, z) -> right, up, forward; the reverse */
static int l_offset_to(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    Pose frame = check_frame(L);
    Point point = pose_to_world(&frame, point_from_vec3(check_three(L, 3, "the point")));
    return bind_push_local(L, &motor->axes, point_offset(motor->position, point));
}

void bind_open_local_queries(lua_State *L) {
    static const luaL_Reg methods[] = {{"probe", l_probe},         {"sweep", l_sweep},
                                       {"nearest", l_nearest},     {"point_on", l_point_on},
                                       {"offset_to", l_offset_to}, {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
