/* Cameras: their views, and the tools that views place them with. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/camera/boom.h"
#include "world/camera/effects.h"
#include "world/camera/lock_on.h"
#include "world/camera/look.h"
#include "world/camera/views.h"
#include "world/objects/changes.h"

/* add_camera(character, { key, settings }, yaw, pitch, resumes) -> its camera */
static int add_camera(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    Value view = bind_check_plain(L, 2, "a view");
    double yaw = lua_tonumber(L, 3), pitch = lua_tonumber(L, 4);
    CameraStart start = {lua_isnil(L, 3) ? NULL : &yaw, lua_isnil(L, 4) ? NULL : &pitch,
                         lua_toboolean(L, 5)};
    bind_check(L, change_camera(bind_world_of(L, 1), character, &view, start));
    bind_push_handle(L, value_of_handle(GAIT_TYPE_CAMERA, character->motor.id));
    return 1;
}
ENTRY(add_camera, TAG_CHARACTER)

/* set_view(camera, key, values) */
static int set_view(lua_State *L) {
    Value values = bind_check_plain(L, 3, "a view's values");
    bind_check(L, camera_set_view(bind_world_of(L, 1), bind_check_camera(L, 1),
                                  luaL_checkstring(L, 2), &values));
    return 0;
}
ENTRY(set_view, TAG_CAMERA)

static int toggle_perspective(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    bind_check(L, camera_set_perspective(bind_world_of(L, 1), character,
                                         !camera_settings(character->camera)->first_person));
    return 0;
}
ENTRY(toggle_perspective, TAG_CAMERA)

/* camera:look(dt) */
static int l_look(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    camera_look(bind_world_of(L, 1), character, bind_check_range(L, 2, "dt", 0, 1e6));
    return 0;
}

static int l_lock_on(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    Tag tag = bind_tag_of(L, 2);
    if (tag == TAG_CHARACTER || tag == TAG_BODY) bind_check_other(L, 2, "the target");
    Value target = bind_check_plain(L, 2, "the target");
    bind_check(L, camera_lock_on(bind_world_of(L, 1), character, &target));
    return 0;
}

/* camera:targets() -> a list */
static int l_targets(lua_State *L) {
    const Character *character = bind_check_camera(L, 1);
    Value targets[GAIT_MAX_TARGETS];
    Value list = value_of_list(targets, camera_targets(bind_world_of(L, 1), character, targets));
    return bind_push_value(L, &list);
}

/* camera:switch_target(direction) -> its target */
static int l_switch_target(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    double direction =
        lua_isnoneornil(L, 2) ? 0 : bind_check_number(L, 2, "the direction", MAX_ACTION_VALUE);
    bind_check(L, camera_switch_target(bind_world_of(L, 1), character, direction));
    return bind_push_value(L, camera_target(bind_world_of(L, 1), character->camera));
}

static int l_recenter(lua_State *L) {
    camera_recenter(bind_check_camera(L, 1));
    return 0;
}

static int add_impulse(lua_State *L, bool is_kick) {
    Camera *camera = bind_check_camera(L, 1)->camera;
    lua_settop(L, 3);
    Value degrees = bind_check_plain(L, 2, "'degrees'"),
          seconds = bind_check_plain(L, 3, "'seconds'");
    bind_check(L, camera_impulse_add(bind_world_of(L, 1), camera, is_kick, degrees, seconds));
    return 0;
}

/* camera:shake(degrees, seconds) and camera:kick(degrees, seconds) */
static int l_shake(lua_State *L) { return add_impulse(L, false); }
static int l_kick(lua_State *L) { return add_impulse(L, true); }

/* world:pending_look(camera) -> the degrees of yaw and pitch that the next tick will add */
static int l_pending_look(lua_State *L) {
    double yaw, pitch;
    camera_pending_look(bind_check_camera(L, 2), &yaw, &pitch);
    return bind_push_number(L, yaw) + bind_push_number(L, pitch);
}

/* Arguments 2 to 4. With no height, it is that of the head. */
static BoomShape check_shape(lua_State *L, const Character *character) {
    float height = lua_toboolean(L, 2) ? (float)bind_check_number(L, 2, "the height", 1e4)
                                       : character_head_height(character);
    float side = (float)bind_check_number(L, 3, "the side offset", 1e4);
    return (BoomShape){height, side, (float)bind_check_range(L, 4, "the distance", 0, 1e4)};
}

/* camera:orbit(height, side, distance, fraction) -> the side and the distance that there was last
 * room for, and the fraction */
static int l_orbit(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    BoomShape shape = check_shape(L, character);
    float fraction =
        lua_isnoneornil(L, 5) ? 1 : (float)bind_check_range(L, 5, "the fraction", 0, 1);
    camera_orbit(character, shape, fraction);
    shape = camera_room(character->camera, shape);
    return bind_push_number(L, shape.side) + bind_push_number(L, shape.distance) +
           bind_push_number(L, fraction);
}

/* camera:follow(height, side, distance, float_time, recovery) */
static int l_follow(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    BoomShape shape = check_shape(L, character);
    double float_time = bind_check_range(L, 5, "the float time", 0, DBL_MAX);
    double recovery = bind_check_range(L, 6, "the recovery time", 0, DBL_MAX);
    camera_follow(character, shape, (float)fmin(float_time, FLT_MAX),
                  (float)fmin(recovery, FLT_MAX));
    return 0;
}

/* camera:watch(eye, aim_time) */
static int l_watch(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    Point eye = bind_check_point(L, 2, "the position");
    double time = lua_isnoneornil(L, 3) ? 0 : bind_check_range(L, 3, "the aim time", 0, 1e6);
    camera_watch(character, eye, (float)time);
    return 0;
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

/* camera:cut(): the next frame is not a continuation of the last */
static int l_cut(lua_State *L) {
    bind_check_camera(L, 1)->camera->cut_count++;
    return 0;
}

void bind_open_camera(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_camera", l_add_camera}, {"set_view", l_set_view}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"toggle_perspective", l_toggle_perspective},
                                       {"look", l_look},
                                       {"lock_on", l_lock_on},
                                       {"targets", l_targets},
                                       {"switch_target", l_switch_target},
                                       {"recenter", l_recenter},
                                       {"shake", l_shake},
                                       {"kick", l_kick},
                                       {"orbit", l_orbit},
                                       {"follow", l_follow},
                                       {"watch", l_watch},
                                       {"pick", l_pick},
                                       {"platform_move", l_platform_move},
                                       {"cut", l_cut},
                                       {NULL, NULL}};
    static const luaL_Reg of_world[] = {{"pending_look", l_pending_look}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_CAMERA, methods, NULL);
    bind_add_members(L, TAG_WORLD, of_world, NULL);
}
