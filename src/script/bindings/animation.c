/* Reading a character's joints, and what it is playing. */
#include "animation/mix.h"
#include "script/bindings/members.h"
#include "script/open.h"
#include "script/values/values.h"
#include "world/characters/posing.h"
#include "world/tick.h"

static const Animation *check_animation(lua_State *L, const Character *character) {
    if (!character_model(character)) bind_fail(L, "this character has no rig");
    return character->animation;
}

static int32_t check_joint(lua_State *L, const Character *character) {
    const Skeleton *skeleton = &check_animation(L, character)->animator->rig->skeleton;
    const char *name = bind_check_text(L, 2, "the joint");
    int32_t joint = skeleton_find(skeleton, name);
    if (joint != NO_JOINT) return joint;
    lua_newtable(L);
    for (size_t i = 0; i < skeleton->count; i++) {
        bind_set_boolean(L, skeleton->items[i].name, true);
    }
    bind_fail_unknown(L, "joint", name, lua_gettop(L));
}

static int push_joint(lua_State *L, const Character *character, mat4s matrix) {
    Pose pose = motor_pose(&character->motor);
    Transform joint = transform_from_matrix(matrix);
    bind_push_point(L, pose_to_world(&pose, point_from_vec3(joint.translation)));
    bind_push_quat(L, glms_quat_mul(pose.rotation, joint.rotation));
    return 2;
}

/* character:joint(name) -> its position and rotation in the world, as the clips have it */
static int l_joint(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    int32_t joint = check_joint(L, character);
    mat4s joints[character->animation->animator->rig->skeleton.count];
    playback_pose(&character->animation->playback, character->animation->animator, 0, 1, joints,
                  NULL);
    return push_joint(L, character, joints[joint]);
}

/* character:drawn_joint(name) -> likewise, after foot IK, which depends on what was drawn before */
static int l_drawn_joint(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    bind_check(L, world_check_between_ticks(handle->binding->world, "drawn_joint"));
    int32_t joint = check_joint(L, handle->character);
    mat4s joints[handle->character->animation->animator->rig->skeleton.count];
    Pose pose = motor_pose(&handle->character->motor);
    character_pose(handle->binding->world, handle->character, pose.position, pose.rotation, 0,
                   joints);
    return push_joint(L, handle->character, joints[joint]);
}

/* playing(character, layer) -> the state's index, its heaviest clip's name or nil, and its phase */
static int l_playing(lua_State *L) {
    const Animation *animation = check_animation(L, bind_check_character(L, 1));
    const Play *play = &animation->playback.layers[lua_tointeger(L, 2) - 1].plays[0];
    float inputs[ANIMATOR_MAX_INPUTS];
    playback_inputs(&animation->playback, 0, inputs);
    Mix mix;
    mix_motion(animation->animator, play->node, inputs, &mix);
    lua_pushinteger(L, animation->animator->nodes.items[play->node].state + 1);
    lua_pushstring(L, mix.heaviest ? mix.heaviest->clip->name : NULL);
    lua_pushnumber(L, play->phase);
    return 3;
}

void bind_open_animation(lua_State *L) {
    static const luaL_Reg functions[] = {{"playing", l_playing}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"joint", l_joint}, {"drawn_joint", l_drawn_joint}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
