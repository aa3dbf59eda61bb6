/* A game's loop through the public C interface alone, for embedded.lua to time. */
#include "engine.h"

#include <gait/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GAME "bench.game"
#define MAX_JOINTS 64

typedef struct Game {
    GaitScene *scene; /* NULL for the motor alone */
    GaitWorld *world;
    size_t count;
    GaitCharacterId characters[];
} Game;

static void check(lua_State *L, const Game *game, GaitStatus status) {
    if (status == GAIT_SCRIPT) luaL_error(L, "%s", gait_scene_error(game->scene));
    if (status != GAIT_OK) luaL_error(L, "%s", gait_status_text(status));
}

static GaitVec3 check_point(lua_State *L, int index) {
    return (GaitVec3){luaL_checknumber(L, index), luaL_checknumber(L, index + 1),
                      luaL_checknumber(L, index + 2)};
}

/* open(room for characters, a scene's path or nil) -> a game */
static int l_open(lua_State *L) {
    size_t room = (size_t)luaL_checkinteger(L, 1);
    const char *path = luaL_optstring(L, 2, NULL);
    Game *game = lua_newuserdatauv(L, sizeof *game + room * sizeof(GaitCharacterId), 0);
    *game = (Game){0};
    luaL_setmetatable(L, GAME);
    GaitWorldDef def = gait_world_def_default();
    check(L, game,
          path ? gait_scene_open(path, &def, &game->scene) : gait_world_create(&def, &game->world));
    if (path) game->world = gait_scene_world(game->scene);
    return 1;
}

static int l_close(lua_State *L) {
    Game *game = lua_touserdata(L, 1);
    if (game->scene)
        gait_scene_close(game->scene);
    else
        gait_world_destroy(game->world);
    *game = (Game){0};
    return 0;
}

/* game:add_mesh(vertices, indices) */
static int l_add_mesh(lua_State *L) {
    const Game *game = luaL_checkudata(L, 1, GAME);
    Triangles mesh = triangles_at(L, 2);
    GaitBodyDef def = gait_body_def_default();
    def.shape = GAIT_MESH;
    def.vertices = mesh.vertices;
    def.vertex_count = mesh.vertex_count;
    def.indices = mesh.indices;
    def.triangle_count = mesh.count;
    check(L, game, gait_world_add_body(game->world, &def, NULL));
    return 0;
}

static GaitCharacterId add_bare(lua_State *L, const Game *game, GaitVec3 position) {
    static const struct {
        const char *name;
        double value;
    } params[] = {{"acceleration", INFINITY},
                  {"damping", INFINITY},
                  {"adjust_on_slope", 0},
                  {"collide_characters", 0}};
    GaitCharacterDef def = gait_character_def_default();
    def.position = position;
    GaitCharacterId id;
    check(L, game, gait_world_add_character(game->world, &def, &id));
    for (size_t i = 0; i < sizeof params / sizeof *params; i++)
        check(L, game, gait_character_set_param(game->world, id, params[i].name, params[i].value));
    return id;
}

/* game:enlist(name, x, y, z): the scene's character of that name, or else a new bare one there */
static int l_enlist(lua_State *L) {
    Game *game = luaL_checkudata(L, 1, GAME);
    size_t room = (lua_rawlen(L, 1) - sizeof *game) / sizeof(GaitCharacterId);
    luaL_argcheck(L, game->count < room, 1, "it is full");
    game->characters[game->count++] =
        game->scene
            ? gait_world_find_character(gait_scene_world(game->scene), luaL_checkstring(L, 2))
            : add_bare(L, game, check_point(L, 3));
    return 0;
}

/* game:steer(index, yaw, lowest, x, y, z): one that is below `lowest` starts again there */
static int l_steer(lua_State *L) {
    const Game *game = luaL_checkudata(L, 1, GAME);
    size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
    luaL_argcheck(L, index < game->count, 2, "no such character");
    GaitCharacterId id = game->characters[index];
    GaitCharacterState state;
    check(L, game, gait_character_state(game->world, id, &state));
    if (state.position.y < luaL_checknumber(L, 4))
        check(L, game, gait_character_teleport(game->world, id, check_point(L, 5)));
    double yaw = luaL_checknumber(L, 3);
    check(L, game,
          game->scene ? gait_character_set_look(game->world, id, yaw, 0)
                      : gait_character_set_yaw(game->world, id, yaw));
    return 0;
}

typedef struct Seen {
    double sum; /* of all that was read of the characters */
    lua_Integer landings;
} Seen;

static void read_tick(lua_State *L, const Game *game, bool posed, Seen *seen) {
    for (size_t i = 0; i < game->count; i++) {
        GaitCharacterState state;
        GaitJoint joints[MAX_JOINTS];
        check(L, game, gait_character_state(game->world, game->characters[i], &state));
        seen->sum +=
            state.position.x + state.position.y + state.position.z + state.yaw + state.grounded;
        if (posed && !gait_character_pose(gait_scene_world(game->scene), game->characters[i],
                                          joints, MAX_JOINTS))
            luaL_error(L, "a character has no rig");
    }
    size_t count;
    const GaitEvent *events = gait_world_events(game->world, &count);
    for (size_t i = 0; i < count; i++)
        seen->landings += events[i].is && strcmp(events[i].name, "grounded") == 0;
}

/* game:play(ticks, posed) -> the sum of what it read, and the number of landings */
static int l_play(lua_State *L) {
    const Game *game = luaL_checkudata(L, 1, GAME);
    Seen seen = {0};
    for (lua_Integer left = luaL_checkinteger(L, 2); left > 0; left--) {
        for (size_t i = 0; i < game->count; i++)
            check(L, game,
                  gait_character_set_action(game->world, game->characters[i], "forward", 1));
        check(L, game,
              game->scene ? gait_world_step(gait_scene_world(game->scene))
                          : gait_world_step(game->world));
        read_tick(L, game, lua_toboolean(L, 3), &seen);
    }
    lua_pushnumber(L, seen.sum);
    lua_pushinteger(L, seen.landings);
    return 2;
}

GAIT_API int luaopen_bench_game(lua_State *L) {
    static const luaL_Reg methods[] = {{"add_mesh", l_add_mesh}, {"enlist", l_enlist},
                                       {"steer", l_steer},       {"play", l_play},
                                       {"__gc", l_close},        {NULL, NULL}};
    luaL_newmetatable(L, GAME);
    luaL_setfuncs(L, methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, l_open);
    return 1;
}
