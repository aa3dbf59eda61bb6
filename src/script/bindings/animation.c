/* Reading a character's joints, and what it is playing. */
#include "animation/animator/mix.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/values.h"
#include "world/characters/posing.h"
#include "world/tick.h"

static int push_joint(lua_State *L, bool is_drawn) {
    Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    Pose pose;
    if (is_drawn) bind_check(L, world_check_between_ticks(world, "drawn_joint"));
    bind_check(
        L, character_joint(world, character, bind_check_text(L, 2, "the joint"), is_drawn, &pose));
    return bind_push_point(L, pose.position) + bind_push_quat(L, pose.rotation);
}

/* character:joint(name) -> its position and rotation in the world, as the clips have it */
static int l_joint(lua_State *L) { return push_joint(L, false); }

/* character:drawn_joint(name) -> likewise, after foot IK, which depends on what was drawn before */
static int l_drawn_joint(lua_State *L) { return push_joint(L, true); }

/* playing(character, layer) -> the state's index, its heaviest clip's name or nil, and its phase */
static int l_playing(lua_State *L) {
    const Animation *animation = bind_check_character(L, 1)->animation;
    luaL_argcheck(L, animation, 1, "it has no rig");
    const PlayingState *play = &animation->playback.layers[lua_tointeger(L, 2) - 1].playing[0];
    float inputs[ANIMATOR_MAX_INPUTS];
    playback_inputs(&animation->playback, 0, inputs);
    Mix mix;
    mix_motion(animation->animator, play->node, inputs, &mix);
    lua_pushinteger(L, animation->animator->nodes.items[play->node].state + 1);
    lua_pushstring(L, mix.dominant ? mix.dominant->clip->name : NULL);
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
