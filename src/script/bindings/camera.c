/* A camera's pose. The library runs its views. */
#include "math/rotation.h"
#include "script/open.h"
#include "script/values/fields.h"

static int set_field(lua_State *L) {
    Camera *camera = bind_check_camera(L, 1)->camera;
    const char *key = lua_tostring(L, 2);
    Field field = *fields_find(camera_fields, lua_pushfstring(L, "camera.%s", key));
    field.name = key;
    bind_check_field(L, 3, &field, bind_world_of(L, 1), camera);
    camera->swept = false;
    return 0;
}

static int set_follows_motion(lua_State *L) {
    bind_check_camera(L, 1)->camera->follows_motion = bind_check_boolean(L, 3, "follows_motion");
    return 0;
}

static int get_yaw(lua_State *L) { return bind_push_number(L, bind_check_camera(L, 1)->look_yaw); }

static int set_yaw(lua_State *L) {
    bind_check_camera(L, 1)->look_yaw = bind_check_angle(L, 3, "yaw");
    return 0;
}

static int get_pitch(lua_State *L) {
    return bind_push_number(L, bind_check_camera(L, 1)->look_pitch);
}

static int set_pitch(lua_State *L) {
    bind_check_camera(L, 1)->look_pitch = bind_check_number(L, 3, "pitch", 90);
    return 0;
}

static versors rotation_of(lua_State *L) {
    return character_camera_rotation(bind_check_camera(L, 1), 0, 0);
}

static int get_rotation(lua_State *L) { return bind_push_quat(L, rotation_of(L)); }
static int get_right(lua_State *L) {
    return bind_push_vec3(L, rotate(rotation_of(L), vec3_of(1, 0, 0)));
}
static int get_up(lua_State *L) {
    return bind_push_vec3(L, rotate(rotation_of(L), vec3_of(0, 1, 0)));
}
static int get_forward(lua_State *L) {
    return bind_push_vec3(L, rotate(rotation_of(L), vec3_of(0, 0, -1)));
}

/* camera:orbit(height, side, distance) -> the side and distance that there was room for */
static int l_orbit(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    float height = (float)bind_check_number(L, 2, "the height", 1e4);
    float side = (float)bind_check_number(L, 3, "the side offset", 1e4);
    float distance = (float)bind_check_range(L, 4, "the distance", 0, 1e4);
    camera_orbit(bind_world_of(L, 1), character, height, &side, &distance);
    return bind_push_number(L, side) + bind_push_number(L, distance);
}

/* camera:pick(x, y) -> x, y, z from its character's feet */
static int l_pick(lua_State *L) {
    const Character *character = bind_check_camera(L, 1);
    float x = (float)bind_check_number(L, 2, "x", MAX_ACTION_VALUE);
    float y = (float)bind_check_number(L, 3, "y", MAX_ACTION_VALUE);
    return bind_push_numbers(L, point_from_vec3(camera_pick(character, x, y)));
}

/* camera:platform_move() -> x, y, z */
static int l_platform_move(lua_State *L) {
    const Character *character = bind_check_camera(L, 1);
    vec3s move = camera_platform_move(bind_world_of(L, 1), character);
    return bind_push_numbers(L, point_from_vec3(move));
}

/* ride_platform(camera, turns) */
static int l_ride_platform(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    camera_ride(bind_world_of(L, 1), character, lua_toboolean(L, 2));
    return 0;
}

/* begin_picture(camera, field_of_view, near, collides, level, sees_through) */
static int l_begin_picture(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    uint32_t clear = lua_toboolean(L, 6) ? bind_check_layers(L, 6, bind_world_of(L, 1)) : 0;
    camera_begin(character, (float)luaL_checknumber(L, 2), (float)luaL_checknumber(L, 3),
                 lua_toboolean(L, 4) ? ~clear : 0);
    if (lua_toboolean(L, 5)) camera_level(character);
    return 0;
}

/* finish_picture(camera) -> its field of view and near plane, once it is clear of walls */
static int l_finish_picture(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    camera_keep_clear(bind_world_of(L, 1), character);
    return bind_push_number(L, character->camera->field_of_view) +
           bind_push_number(L, character->camera->near);
}

/* Arguments 2 and 3 are the least and the most. Should they cross, the least holds. */
static void set_limited_pitch(lua_State *L, Character *character, double pitch) {
    character->look_pitch = fmax(lua_tonumber(L, 2), fmin(lua_tonumber(L, 3), pitch));
}

/* limit_pitch(camera, least, most) */
static int l_limit_pitch(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    set_limited_pitch(L, character, character->look_pitch);
    return 0;
}

/* follow_look(camera, least_pitch, most_pitch, dt): turns it by the look actions */
static int l_follow_look(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    const World *world = bind_world_of(L, 1);
    double dt = bind_check_range(L, 4, "dt", 0, 1e6);
    double turn = motion_action_value(world, character, ACTION_LOOK_X) * dt;
    double tilt = motion_action_value(world, character, ACTION_LOOK_Y) * dt;
    character->look_yaw = yaw_wrap(character->look_yaw + turn);
    set_limited_pitch(L, character, character->look_pitch + tilt);
    character->camera->follows_motion = true;
    return 0;
}

/* camera:cut(): the next picture is not a continuation of the last */
static int l_cut(lua_State *L) {
    bind_check_camera(L, 1)->camera->cut_count++;
    return 0;
}

/* set_camera_active(character, active) */
static int l_set_camera_active(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    if (!camera_provide(character)) bind_check_status(L, GAIT_NO_MEMORY, "camera");
    character->camera->active = lua_toboolean(L, 2);
    return 0;
}

void bind_open_camera(lua_State *L) {
    static const luaL_Reg functions[] = {{"set_camera_active", l_set_camera_active},
                                         {"ride_platform", l_ride_platform},
                                         {"begin_picture", l_begin_picture},
                                         {"finish_picture", l_finish_picture},
                                         {"limit_pitch", l_limit_pitch},
                                         {"follow_look", l_follow_look},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"orbit", l_orbit},
                                       {"pick", l_pick},
                                       {"platform_move", l_platform_move},
                                       {"cut", l_cut},
                                       {NULL, NULL}};
    static const Property properties[] = {
        FIELD_PROPERTY("position", Camera, position, FIELD_POINT, .set = set_field),
        FIELD_PROPERTY("pivot", Camera, pivot, FIELD_POINT, .set = set_field),
        FIELD_PROPERTY("near", Camera, near, FIELD_FLOAT, .set = set_field),
        FIELD_PROPERTY("field_of_view", Camera, field_of_view, FIELD_FLOAT, .set = set_field),
        FIELD_PROPERTY("sway", Camera, sway, FIELD_VEC, .set = set_field),
        FIELD_PROPERTY("follows_motion", Camera, follows_motion, FIELD_BOOL,
                       .set = set_follows_motion),
        PROPERTY("yaw", .get = get_yaw, .set = set_yaw),
        PROPERTY("pitch", .get = get_pitch, .set = set_pitch),
        FIELD_PROPERTY("cut_count", Camera, cut_count, FIELD_U32, .set = NULL),
        PROPERTY("rotation", .get = get_rotation),
        PROPERTY("right", .get = get_right),
        PROPERTY("up", .get = get_up),
        PROPERTY("forward", .get = get_forward),
        {.get = NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_CAMERA, methods, properties);
}
