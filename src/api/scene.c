/* gait/scene.h. Whatever runs Lua does so in protected mode. */
#include "gait/scene.h"

#include "api/body.h"
#include "api/library.h"
#include "import/model.h"
#include "platform/environment.h"
#include "script/open.h"
#include "sim/animation.h"
#include "sim/snapshot.h"

#include <string.h>

struct GaitScene {
    lua_State *L; /* its stack holds the world, and above that the last call's result or error */
    GaitWorld *world;
};

/* Of a method of the world. */
typedef struct Call {
    const char *method;
    const char *text; /* the first argument, unless NULL */
    size_t length;
    const double *number; /* the second, likewise */
} Call;

typedef struct Opening {
    const char *scene;
    const GaitWorldDef *def;
} Opening;

enum { WORLD = 1, RESULT };

/* Calls body(request, world), and leaves what it gives or raises at RESULT. */
static GaitStatus run(GaitScene *scene, lua_CFunction body, const void *request) {
    ENVIRONMENT_SCOPE;
    lua_State *L = scene->L;
    lua_settop(L, WORLD);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, (void *)request);
    lua_pushvalue(L, WORLD);
    int status = lua_pcall(L, 2, 1, 0);
    if (status == LUA_OK) return GAIT_OK;
    return status == LUA_ERRMEM ? GAIT_NO_MEMORY : GAIT_SCRIPT;
}

/* (call, world) -> the method's result, or the property of that name. A result of false and a
 * message is an error. */
static int call_method(lua_State *L) {
    const Call *call = lua_touserdata(L, 1);
    bind_check_world(L, 2);
    if (lua_getfield(L, 2, call->method) != LUA_TFUNCTION) return 1;
    lua_pushvalue(L, 2);
    if (call->text) lua_pushlstring(L, call->text, call->length);
    if (call->number) lua_pushnumber(L, *call->number);
    lua_call(L, lua_gettop(L) - 3, 2);
    if (lua_isstring(L, -1)) return lua_error(L);
    lua_pop(L, 1);
    return 1;
}

/* (opening) -> the world */
static int load_world(lua_State *L) {
    const Opening *opening = lua_touserdata(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "gait");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "load");
    lua_pushstring(L, opening->scene);
    lua_newtable(L);
    lua_pushnumber(L, opening->def->tick_rate);
    lua_setfield(L, -2, "tick_rate");
    lua_pushnumber(L, opening->def->gravity);
    lua_setfield(L, -2, "gravity");
    lua_pushinteger(L, opening->def->threads);
    lua_setfield(L, -2, "threads");
    lua_pushinteger(L, (lua_Integer)opening->def->seed);
    lua_setfield(L, -2, "seed");
    lua_call(L, 2, 1);
    return 1;
}

GaitStatus gait_scene_open(const char *scene, const GaitWorldDef *def, GaitScene **out) {
    GaitScene *opened = *out = memory_calloc(1, sizeof *opened);
    if (opened) opened->L = library_open(&def->files, &def->log);
    if (!opened || !opened->L) {
        memory_free(opened);
        *out = NULL;
        return GAIT_NO_MEMORY;
    }
    GaitStatus status = run(opened, load_world, &(Opening){scene, def});
    if (status != GAIT_OK) return status;
    lua_replace(opened->L, WORLD);
    opened->world = ((Binding *)lua_touserdata(opened->L, WORLD))->world;
    opened->world->keeps_events = true;
    return GAIT_OK;
}

void gait_scene_close(GaitScene *scene) {
    if (scene) library_close(scene->L);
    memory_free(scene);
}

const char *gait_scene_error(const GaitScene *scene) {
    if (!scene) return gait_status_text(GAIT_NO_MEMORY);
    return lua_type(scene->L, RESULT) == LUA_TSTRING ? lua_tostring(scene->L, RESULT) : "";
}

GaitWorld *gait_scene_world(GaitScene *scene) { return scene->world; }

GaitStatus gait_scene_step(GaitScene *scene) {
    return run(scene, call_method, &(Call){.method = "step"});
}

GaitStatus gait_scene_reload(GaitScene *scene) {
    return run(scene, call_method, &(Call){.method = "reload"});
}

GaitStatus gait_scene_feed(GaitScene *scene, const char *control, double value) {
    return run(
        scene, call_method,
        &(Call){.method = "feed", .text = control, .length = strlen(control), .number = &value});
}

GaitCharacterId gait_scene_find(GaitScene *scene, const char *name) {
    Call call = {
        .method = name ? "find" : "player", .text = name, .length = name ? strlen(name) : 0};
    if (run(scene, call_method, &call) != GAIT_OK || bind_tag_of(scene->L, RESULT) != TAG_CHARACTER)
        return 0;
    return ((const Handle *)lua_touserdata(scene->L, RESULT))->id;
}

/* (mesh, world) -> a body of it */
static int add_mesh_body(lua_State *L) {
    lua_getglobal(L, "require");
    lua_pushliteral(L, "gait.world.bodies");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "add_built_mesh");
    lua_pushvalue(L, 2);
    lua_pushinteger(L, (lua_Integer)mesh_hash(lua_touserdata(L, 1)));
    lua_call(L, 2, 1);
    return 1;
}

GaitStatus gait_scene_add_mesh(GaitScene *scene, const float *vertices, size_t vertex_count,
                               const uint32_t *indices, size_t triangle_count, GaitBodyId *out) {
    ENVIRONMENT_SCOPE;
    if (!scene->world) return GAIT_STALE;
    GaitBodyDef def = {.vertices = vertices,
                       .indices = indices,
                       .vertex_count = vertex_count,
                       .triangle_count = triangle_count};
    Mesh *mesh;
    GaitStatus status = embed_mesh(scene->world, &def, &mesh);
    if (status == GAIT_OK) status = run(scene, add_mesh_body, mesh);
    if (status == GAIT_OK && out) *out = ((const Handle *)lua_touserdata(scene->L, RESULT))->id;
    return status;
}

size_t gait_scene_pose(GaitScene *scene, GaitCharacterId character, GaitJoint *joints,
                       size_t capacity) {
    ENVIRONMENT_SCOPE;
    Character *found = scene->world ? world_find_character(scene->world, character) : NULL;
    const Model *model = found ? character_model(found) : NULL;
    if (!model) return 0;
    const Skeleton *skeleton = &model->rig.skeleton;
    Pose pose = motor_pose(&found->motor);
    mat4s matrices[SKELETON_MAX_JOINTS];
    character_pose(scene->world, found, pose.position, pose.rotation, 0, matrices);
    for (size_t i = 0; i < skeleton->count && i < capacity; i++) {
        joints[i] =
            (GaitJoint){.name = skeleton->items[i].name, .parent = skeleton->items[i].parent};
        memcpy(joints[i].matrix, &matrices[i], sizeof joints[i].matrix);
    }
    return skeleton->count;
}

GaitStatus gait_scene_snapshot(GaitScene *scene, GaitSnapshot *out) {
    GaitStatus status = run(scene, call_method, &(Call){.method = "snapshot"});
    if (status != GAIT_OK) return status;
    size_t size;
    const char *bytes = lua_tolstring(scene->L, RESULT, &size);
    void *copy = memory_alloc(size);
    if (copy) *out = (GaitSnapshot){memcpy(copy, bytes, size), size, snapshot_hash(bytes, size)};
    lua_settop(scene->L, WORLD);
    return copy ? GAIT_OK : GAIT_NO_MEMORY;
}

GaitStatus gait_scene_restore(GaitScene *scene, const void *bytes, size_t size) {
    return run(scene, call_method, &(Call){.method = "restore", .text = bytes, .length = size});
}
