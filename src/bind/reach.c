/* Feeling about in a character's own frame, all in plain numbers: right, up and forward from its
 * feet. A script that uses these works under any gravity, and makes no garbage. */
#include "bind/open.h"
#include "bind/values.h"
#include "motor/mover.h"

static Motor *check_motor(lua_State *L) { return &bind_check_character(L, 1)->motor; }

static vec3s check_three(lua_State *L, int index, const char *what) {
    float part[3];
    for (int i = 0; i < 3; i++)
        part[i] = (float)bind_check_number(L, index + i, what, 4 * GAIT_MAX_COORDINATE);
    return vec3_of(part[0], part[1], part[2]);
}

/* Right, up and forward from `index` on, as a direction in the world. */
static vec3s check_offset(lua_State *L, int index, const char *what) {
    vec3s offset = check_three(L, index, what);
    return axes_apply(&check_motor(L)->axes, vec3_of(offset.x, offset.y, -offset.z));
}

static Point check_place(lua_State *L, int index) {
    return point_add(check_motor(L)->position, check_offset(L, index, "the place"));
}

static int push_hit(lua_State *L, const Hit *hit) {
    bind_push_number(L, hit->distance);
    bind_push_local(L, &check_motor(L)->axes, hit->normal);
    bind_push_body(L, 1, hit->character ? 0 : hit->body);
    return 5;
}

/* character:probe(place, way, layers) -> the distance, the normal and the body; or nothing */
static int l_probe(lua_State *L) {
    World *world = bind_world_of(L, 1);
    Point origin = check_place(L, 2);
    vec3s way = check_offset(L, 5, "the way");
    Filter filter = motor_filter(check_motor(L));
    if (!lua_isnoneornil(L, 8))
        filter = (Filter){.layers = bind_check_layers(L, 8, world), .triggers = true};
    float length = glms_vec3_norm(way);
    Hit hit;
    bool found = length > 1e-6f && space_cast_ray(world->space, origin, glms_vec3_divs(way, length),
                                                  length, filter, &hit);
    return found ? push_hit(L, &hit) : 0;
}

/* character:sweep(place, way, height) -> likewise, with no body for a character */
static int l_sweep(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    Point origin = check_place(L, 2);
    vec3s way = check_offset(L, 5, "the way");
    Motor trial = character->motor;
    if (!lua_isnoneornil(L, 8))
        trial.shape =
            motor_upright_shape(character_radius(character),
                                (float)bind_check_range(L, 8, "the height", 0, MAX_HEIGHT));
    float length = glms_vec3_norm(way);
    Hit hit;
    bool found = length > 1e-6f && motor_cast(world_crowd(bind_world_of(L, 1)), &trial, origin,
                                              glms_vec3_divs(way, length), length, &hit);
    return found ? push_hit(L, &hit) : 0;
}

/* A body is taken where it was when the motor last ran, as those that it carries are. */
static Pose check_frame(lua_State *L) {
    Tag tag = bind_tag_of(L, 2);
    if (tag == TAG_BODY) return bind_check_body(L, 2)->settled;
    if (tag != TAG_CHARACTER) bind_fail_value(L, 2, "the frame", "a body or a character");
    const Motor *other = &bind_check_character(L, 2)->motor;
    return (Pose){other->position, yaw_rotation(other->frame, other->yaw, 0)};
}

/* character:point_on(other, place) -> x, y, z of that place in the other's frame */
static int l_point_on(lua_State *L) {
    Pose frame = check_frame(L);
    return bind_push_numbers(L, pose_to_local(&frame, check_place(L, 3)));
}

/* character:offset_to(other, x, y, z) -> right, up, forward; the reverse */
static int l_offset_to(lua_State *L) {
    const Motor *motor = check_motor(L);
    Pose frame = check_frame(L);
    Point point = pose_to_world(&frame, point_from_vec3(check_three(L, 3, "the point")));
    return bind_push_local(L, &motor->axes, point_offset(motor->position, point));
}

static int get_carrier(lua_State *L) {
    const Motor *motor = check_motor(L);
    if (motor->attached_character)
        bind_push_character(L, 1, motor->attached_character);
    else
        bind_push_body(L, 1, motor->attached_body);
    return 1;
}

void bind_open_reach(lua_State *L) {
    static const luaL_Reg methods[] = {{"probe", l_probe},
                                       {"sweep", l_sweep},
                                       {"point_on", l_point_on},
                                       {"offset_to", l_offset_to},
                                       {NULL, NULL}};
    static const Property properties[] = {PROPERTY("carrier", .get = get_carrier), {.get = NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, properties);
}
