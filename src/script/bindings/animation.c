/* A character's joints, and what it plays. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/characters/play.h"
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

/* What is asked of each character of a list, and the answer. */
typedef struct JointQuery {
    int32_t joint;
    Pose pose; /* the character's, and then the joint's */
} JointQuery;

static void answer_query(void *context, size_t task, JointMatrices joints) {
    JointQuery *query = (JointQuery *)context + task;
    query->pose = joint_in_world(query->pose, joints, query->joint);
}

/* world:drawn_joints(characters, name) -> lists of the joint's position and rotation in each */
static int l_drawn_joints(lua_State *L) {
    World *world = bind_check_binding(L, 1)->world;
    luaL_checktype(L, 2, LUA_TTABLE);
    const char *name = bind_check_text(L, 3, "the joint");
    bind_check(L, world_check_between_ticks(world, "drawn_joints"));
    size_t count = lua_rawlen(L, 2);
    PoseTask *tasks = lua_newuserdatauv(L, count * sizeof *tasks, 0);
    JointQuery *queries = lua_newuserdatauv(L, count * sizeof *queries, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        Character *character = bind_check_character(L, lua_gettop(L));
        luaL_argcheck(L, bind_world_of(L, lua_gettop(L)) == world, 2,
                      "a character is of another world");
        lua_pop(L, 1);
        bind_check(L, character_find_joint(world, character, name, &queries[i].joint));
        queries[i].pose = motor_pose(&character->motor);
        tasks[i] = (PoseTask){.character = character, .placement = queries[i].pose};
    }
    bind_check(L, pose_tasks_check(world, tasks, count));
    bind_check(L, characters_pose(world, &(PoseBatch){tasks, count, 0, answer_query, queries}));
    lua_createtable(L, (int)count, 0);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        bind_push_point(L, queries[i].pose.position);
        lua_rawseti(L, -3, (lua_Integer)i + 1);
        bind_push_quat(L, queries[i].pose.rotation);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 2;
}

static const char *optional_text(lua_State *L, int index, const char *what) {
    return lua_isnoneornil(L, index) ? NULL : bind_check_text(L, index, what);
}

/* character:playing(layer) -> the state's name, its heaviest clip's name or nil, and its phase */
static int l_playing(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    Playing playing;
    bind_check(L, character_playing(bind_world_of(L, 1), character,
                                    optional_text(L, 2, "the layer"), &playing));
    if (!playing.state) return bind_push_nil(L);
    lua_pushstring(L, playing.state);
    lua_pushstring(L, playing.clip);
    lua_pushnumber(L, playing.phase);
    return 3;
}

/* character:play(name, options) -> seconds */
static int play(lua_State *L) {
    const char *name = bind_check_text(L, 2, "the name");
    Value options = bind_check_plain(L, 3, "the options");
    double seconds;
    bind_check(L, character_play(bind_world_of(L, 1), bind_check_character(L, 1), name, &options,
                                 &seconds));
    return bind_push_number(L, seconds);
}
ENTRY(play, TAG_CHARACTER)

/* character:stop_playing(name) */
static int stop_playing(lua_State *L) {
    character_stop_playing(bind_world_of(L, 1), bind_check_character(L, 1),
                           optional_text(L, 2, "the name"));
    return 0;
}
ENTRY(stop_playing, TAG_CHARACTER)

void bind_open_animation(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"play", l_play},   {"stop_playing", l_stop_playing}, {"playing", l_playing},
        {"joint", l_joint}, {"drawn_joint", l_drawn_joint},   {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
    static const luaL_Reg of_worlds[] = {{"drawn_joints", l_drawn_joints}, {NULL, NULL}};
    bind_add_members(L, TAG_WORLD, of_worlds, NULL);
}
