/* What the benchmarks need from C: clocks, a model's triangles, timed queries and threads. */
#include "collision/query.h"
#include "engine.h"
#include "import/model.h"

#include <lauxlib.h>
#include <lualib.h>
#include <malloc.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

static const Filter solids = {.layers = UINT32_MAX, .solids = true};

static void *gait_build(const Triangles *triangles) {
    Body body = body_default();
    body.id = 1;
    body.shape = BODY_MESH;
    Space *space = space_create();
    bool built = space &&
                 mesh_create((const vec3s *)triangles->vertices, triangles->vertex_count,
                             triangles->indices, triangles->count, &body.mesh) == GAIT_OK &&
                 space_add(space, &body) == GAIT_OK;
    mesh_release(body.mesh);
    if (built) return space;
    space_destroy(space);
    return NULL;
}

static void gait_destroy(void *space) { space_destroy(space); }

static vec3s vector(const float *v) { return vec3_of(v[0], v[1], v[2]); }

static float gait_ray(void *space, const Probe *probe) {
    Hit hit;
    return space_cast_ray(space, point_from_vec3(vector(probe->origin)), vector(probe->direction),
                          probe->distance, solids, &hit)
               ? hit.distance
               : -1;
}

static float gait_sweep(void *space, const Probe *probe) {
    const Capsule capsule = {{{0, -SWEPT_HALF_AXIS, 0}}, {{0, SWEPT_HALF_AXIS, 0}}, SWEPT_RADIUS};
    Hit hit;
    return space_cast_capsule(space, point_from_vec3(vector(probe->origin)), capsule,
                              vector(probe->direction), probe->distance, solids, &hit)
               ? hit.distance
               : -1;
}

static const Engine gait_engine = {gait_build, gait_destroy, gait_ray, gait_sweep};

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double thread_seconds(void) { return seconds(CLOCK_THREAD_CPUTIME_ID); }

static int push_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static int l_thread_time(lua_State *L) { return push_number(L, thread_seconds()); }
static int l_wall_time(lua_State *L) { return push_number(L, seconds(CLOCK_MONOTONIC)); }

/* heap_bytes() -> all that malloc has given out, Lua's share included */
static int l_heap_bytes(lua_State *L) {
    malloc_trim(0);
    struct mallinfo2 heap = mallinfo2();
    return push_number(L, (double)(heap.uordblks + heap.hblkhd));
}

/* model_corners(path) -> nine packed floats for each triangle, or nil and a message */
static int l_model_corners(lua_State *L) {
    char message[512];
    Model *model;
    if (model_load(NULL, luaL_checkstring(L, 1), &model, message, sizeof message) != GAIT_OK) {
        lua_pushnil(L);
        lua_pushstring(L, message);
        return 2;
    }
    luaL_Buffer corners;
    luaL_buffinit(L, &corners);
    for (size_t i = 0; i < model->indices.count; i++)
        luaL_addlstring(&corners,
                        (const char *)&model->vertices.items[model->indices.items[i]].position,
                        sizeof(vec3s));
    model_release(model);
    luaL_pushresult(&corners);
    return 1;
}

typedef struct Scene {
    const Engine *engine;
    void *built;
} Scene;

/* build(engine, vertices, indices) -> a scene, and the seconds taken */
static int l_build(lua_State *L) {
    luaL_checktype(L, 1, LUA_TLIGHTUSERDATA);
    Triangles triangles = triangles_at(L, 2);
    Scene *scene = lua_newuserdatauv(L, sizeof *scene, 0);
    scene->engine = lua_touserdata(L, 1);
    double start = thread_seconds();
    scene->built = scene->engine->build(&triangles);
    double taken = thread_seconds() - start;
    if (!scene->built) return luaL_error(L, "the level could not be built");
    luaL_setmetatable(L, "bench.scene");
    return 1 + push_number(L, taken);
}

static int l_destroy(lua_State *L) {
    Scene *scene = luaL_checkudata(L, 1, "bench.scene");
    if (scene->built) scene->engine->destroy(scene->built);
    scene->built = NULL;
    return 0;
}

/* cast(scene, "ray" or "sweep", probes) -> the seconds taken, and each distance as a packed float
 */
static int l_cast(lua_State *L) {
    static const char *const kinds[] = {"ray", "sweep", NULL};
    const Scene *scene = luaL_checkudata(L, 1, "bench.scene");
    Cast *cast = luaL_checkoption(L, 2, NULL, kinds) ? scene->engine->sweep : scene->engine->ray;
    luaL_argcheck(L, cast && scene->built, 2, "this scene cannot do that");
    size_t size;
    const Probe *probes = (const Probe *)luaL_checklstring(L, 3, &size);
    size_t count = size / sizeof *probes;
    float *distances =
        memset(lua_newuserdatauv(L, count * sizeof(float), 0), 0, count * sizeof(float));
    double start = thread_seconds();
    for (size_t i = 0; i < count; i++) distances[i] = cast(scene->built, &probes[i]);
    lua_pushnumber(L, thread_seconds() - start);
    lua_pushlstring(L, (const char *)distances, count * sizeof(float));
    return 2;
}

typedef struct Job {
    pthread_t thread;
    const char *source;
    double result; /* negative where it failed */
} Job;

static void *run_job(void *argument) {
    Job *job = argument;
    lua_State *L = luaL_newstate();
    if (!L) return NULL;
    luaL_openlibs(L);
    if (luaL_dostring(L, job->source) == LUA_OK)
        job->result = lua_tonumber(L, -1);
    else
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return NULL;
}

/* in_threads(count, source) -> the number that the source gives on each, in a Lua of its own */
static int l_in_threads(lua_State *L) {
    int count = (int)luaL_checkinteger(L, 1), started = 0;
    const char *source = luaL_checkstring(L, 2);
    luaL_checkstack(L, count + 1, NULL);
    Job *jobs = lua_newuserdatauv(L, (size_t)count * sizeof *jobs, 0);
    for (int i = 0; i < count; i++) jobs[i] = (Job){.source = source, .result = -1};
    while (started < count && !pthread_create(&jobs[started].thread, NULL, run_job, &jobs[started]))
        started++;
    for (int i = 0; i < started; i++) pthread_join(jobs[i].thread, NULL);
    for (int i = 0; i < count; i++) {
        if (jobs[i].result < 0) return luaL_error(L, "a thread failed");
        lua_pushnumber(L, jobs[i].result);
    }
    return count;
}

GAIT_API int luaopen_bench_native(lua_State *L) {
    static const luaL_Reg closers[] = {{"__gc", l_destroy}, {"__close", l_destroy}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"thread_time", l_thread_time},
                                         {"wall_time", l_wall_time},
                                         {"heap_bytes", l_heap_bytes},
                                         {"model_corners", l_model_corners},
                                         {"build", l_build},
                                         {"cast", l_cast},
                                         {"in_threads", l_in_threads},
                                         {NULL, NULL}};
    luaL_newmetatable(L, "bench.scene");
    luaL_setfuncs(L, closers, 0);
    luaL_newlib(L, functions);
    lua_pushlightuserdata(L, (void *)&gait_engine);
    lua_setfield(L, -2, "engine");
    return 1;
}
