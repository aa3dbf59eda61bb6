/* What a character's animation is bent toward. */
#include "math/rotation.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/targets/motion_warp.h"
#include "world/targets/reaching.h"

/* character:warp_motion(target, options) */
static int l_warp_motion(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    lua_settop(L, 3);
    Value target = bind_check_plain(L, 2, "the target");
    Value options = bind_check_plain(L, 3, "the options");
    bind_check(L, character_warp_motion(bind_world_of(L, 1), character, &target, &options));
    return 0;
}

/* character:reach(limb, target, weight, options) */
static int l_reach(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    lua_settop(L, 5);
    const char *limb = bind_check_text(L, 2, "the limb");
    Value target = bind_check_plain(L, 3, "the target");
    double weight = lua_isnil(L, 4) ? 1 : bind_check_range(L, 4, "the weight", 0, 1);
    Value options = bind_check_plain(L, 5, "the options");
    bind_check(L, character_reach(bind_world_of(L, 1), character, limb, &target, weight, &options));
    return 0;
}

/* character:reach_local(limb, other, right, up, forward, yaw, pitch, roll, fade, pull) */
static int l_reach_local(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    const char *limb = bind_check_text(L, 2, "the limb");
    Value on = handle_value(bind_check_other(L, 3, "the target"));
    double place[3], angles[3];
    for (int i = 0; i < 3; i++) {
        place[i] = bind_check_number(L, 4 + i, "the point", GAIT_MAX_COORDINATE);
        angles[i] = bind_check_angle(L, 7 + i, "the angle");
    }
    Pose local = {{place[0], place[1], -place[2]},
                  glms_quat_mul(yaw_rotation(ROTATION_NONE, angles[0], angles[1]),
                                rotation_about(vec3_of(0, 0, -1), angles[2]))};
    float fade = (float)bind_check_range(L, 10, "the fade", 0, MAX_TARGET_SECONDS);
    float pull = (float)bind_check_range(L, 11, "the pull", 0, MAX_REACH_DISTANCE);
    bind_check(L,
               character_reach_local(bind_world_of(L, 1), character, limb, &on, local, fade, pull));
    return 0;
}

static int push_reaching(lua_State *L, bool is_local) {
    const Character *character = bind_check_character(L, 1);
    ReachStatus status;
    bind_check(L, character_reaching(bind_world_of(L, 1), character,
                                     bind_check_text(L, 2, "the limb"), &status));
    if (!status.has_target) return bind_push_nil(L);
    const Motor *motor = &character->motor;
    int count = is_local
                    ? bind_push_local(L, &motor->axes, point_offset(motor->position, status.point))
                    : bind_push_point(L, status.point);
    return count + bind_push_boolean(L, status.has_arrived);
}

/* character:reaching(limb) -> its target's point and whether it has arrived; or nil */
static int l_reaching(lua_State *L) { return push_reaching(L, false); }

/* character:reaching_local(limb) -> likewise, with the point as right, up and forward */
static int l_reaching_local(lua_State *L) { return push_reaching(L, true); }

/* character:limb(limb) -> its length, and right, up and forward to where its top rests; or nil */
static int l_limb(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    const Limb *limb;
    bind_check(L, character_limb(bind_world_of(L, 1), character, bind_check_text(L, 2, "the limb"),
                                 &limb));
    if (!limb) return bind_push_nil(L);
    lua_pushnumber(L, limb->length);
    return 1 + bind_push_numbers(L, (Point){limb->top.x, limb->top.y, -limb->top.z});
}

void bind_open_targets(lua_State *L) {
    static const luaL_Reg methods[] = {{"warp_motion", l_warp_motion},
                                       {"reach", l_reach},
                                       {"reaching", l_reaching},
                                       {"reach_local", l_reach_local},
                                       {"reaching_local", l_reaching_local},
                                       {"limb", l_limb},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
