/* A scene's characters, posed through the public C interface, for poses.lua to time. */
#include <gait/scene.h>
#include <lauxlib.h>

#define CROWD "bench.posed_crowd"

typedef struct Crowd {
    GaitScene *scene;
    GaitWorld *world;
    size_t count;
    GaitPoseRequest *requests; /* they and their joints are in the userdata's user values */
} Crowd;

static void check(lua_State *L, const Crowd *crowd, GaitStatus status) {
    if (status == GAIT_SCRIPT) luaL_error(L, "%s", gait_scene_error(crowd->scene));
    if (status != GAIT_OK) luaL_error(L, "%s", gait_status_text(status));
}

/* It lasts as long as the crowd, which is on top of the stack. */
static void *allocate(lua_State *L, int slot, size_t size) {
    void *block = lua_newuserdatauv(L, size, 0);
    lua_setiuservalue(L, -2, slot);
    return block;
}

/* open(a scene's path, threads) -> a crowd, all of whose characters have one rig */
static int l_open(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    GaitWorldDef def = gait_world_def_default();
    def.threads = (int)luaL_checkinteger(L, 2);
    Crowd *crowd = lua_newuserdatauv(L, sizeof *crowd, 3);
    *crowd = (Crowd){0};
    luaL_setmetatable(L, CROWD);
    check(L, crowd, gait_scene_open(path, &def, &crowd->scene));
    crowd->world = gait_scene_world(crowd->scene);
    crowd->count = gait_world_characters(crowd->world, NULL, 0);
    GaitCharacterId *ids = allocate(L, 1, crowd->count * sizeof *ids);
    gait_world_characters(crowd->world, ids, crowd->count);
    size_t joint_count = gait_character_pose(crowd->world, ids[0], NULL, 0);
    GaitJoint *joints = allocate(L, 2, crowd->count * joint_count * sizeof *joints);
    crowd->requests = allocate(L, 3, crowd->count * sizeof *crowd->requests);
    for (size_t i = 0; i < crowd->count; i++)
        crowd->requests[i] = (GaitPoseRequest){
            .character = ids[i], .joints = joints + i * joint_count, .capacity = joint_count};
    return 1;
}

static int l_close(lua_State *L) {
    Crowd *crowd = lua_touserdata(L, 1);
    gait_scene_close(crowd->scene);
    *crowd = (Crowd){0};
    return 0;
}

static int l_step(lua_State *L) {
    const Crowd *crowd = luaL_checkudata(L, 1, CROWD);
    check(L, crowd, gait_world_step(crowd->world));
    return 0;
}

static int l_pose_each(lua_State *L) {
    const Crowd *crowd = luaL_checkudata(L, 1, CROWD);
    for (const GaitPoseRequest *one = crowd->requests; one < crowd->requests + crowd->count; one++)
        if (!gait_character_pose(crowd->world, one->character, one->joints, one->capacity))
            return luaL_error(L, "a character was not posed");
    return 0;
}

static int l_pose_all(lua_State *L) {
    const Crowd *crowd = luaL_checkudata(L, 1, CROWD);
    check(L, crowd, gait_world_pose(crowd->world, 1, crowd->requests, crowd->count));
    return 0;
}

/* crowd:phases() -> a packed float for each character */
static int l_phases(lua_State *L) {
    const Crowd *crowd = luaL_checkudata(L, 1, CROWD);
    luaL_Buffer phases;
    luaL_buffinit(L, &phases);
    for (size_t i = 0; i < crowd->count; i++) {
        GaitPlaying playing;
        check(L, crowd,
              gait_character_playing(crowd->world, crowd->requests[i].character, NULL, &playing));
        luaL_addlstring(&phases, (const char *)&(float){(float)playing.phase}, sizeof(float));
    }
    luaL_pushresult(&phases);
    return 1;
}

/* crowd:positions(index) -> three packed floats for each joint of that character, as last posed */
static int l_positions(lua_State *L) {
    const Crowd *crowd = luaL_checkudata(L, 1, CROWD);
    size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
    luaL_argcheck(L, index < crowd->count, 2, "no such character");
    const GaitPoseRequest *request = &crowd->requests[index];
    luaL_Buffer positions;
    luaL_buffinit(L, &positions);
    for (size_t i = 0; i < request->capacity; i++)
        luaL_addlstring(&positions, (const char *)&request->joints[i].matrix[12],
                        3 * sizeof(float));
    luaL_pushresult(&positions);
    return 1;
}

GAIT_API int luaopen_bench_posed_crowd(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"step", l_step},     {"pose_each", l_pose_each}, {"pose_all", l_pose_all},
        {"phases", l_phases}, {"positions", l_positions}, {"__gc", l_close},
        {NULL, NULL}};
    luaL_newmetatable(L, CROWD);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, l_open);
    return 1;
}
