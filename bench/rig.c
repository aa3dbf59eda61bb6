/* Loads a rig as Gait does, and lays it out for a peer. */
#include "rig.h"

#include "import/rig/rigging.h"

#include <lauxlib.h>

#define RIG "bench.rig"

typedef struct LoadedRig {
    BenchRig rig; /* first, as Lua passes this for it */
    Model *model;
} LoadedRig;

static void list_tracks(const Skeleton *skeleton, const Clip *clip, BenchClip *out) {
    out->start = clip->start;
    out->end = clip->duration;
    for (size_t i = 0; i < skeleton->count; i++) {
        const Transform *rest = &skeleton->items[i].rest;
        out->tracks[i][BENCH_TRANSLATION] = (BenchTrack){1, &clip->start, rest->translation.raw};
        out->tracks[i][BENCH_ROTATION] = (BenchTrack){1, &clip->start, rest->rotation.raw};
        out->tracks[i][BENCH_SCALE] = (BenchTrack){1, &clip->start, rest->scale.raw};
    }
    for (size_t i = 0; i < clip->tracks.count; i++) {
        const Track *track = &clip->tracks.items[i];
        out->tracks[track->joint][track->path] =
            (BenchTrack){track->key_count, track->times, track->values};
    }
}

static int l_release(lua_State *L) {
    const LoadedRig *loaded = lua_touserdata(L, 1);
    if (loaded->model) model_release(loaded->model);
    return 0;
}

/* load(path, clip, clip) -> a BenchRig, its number of joints, and the seconds of each clip */
static int l_load(lua_State *L) {
    RigDef def = {.path = luaL_checkstring(L, 1), .scale = 1};
    LoadedRig *loaded = lua_newuserdatauv(L, sizeof *loaded, 0);
    loaded->model = NULL;
    luaL_setmetatable(L, RIG);
    char message[512];
    if (model_load_rigged(NULL, &def, &loaded->model, message, sizeof message) != GAIT_OK)
        return luaL_error(L, "%s", message);
    const Skeleton *skeleton = &loaded->model->rig.skeleton;
    luaL_argcheck(L, skeleton->count <= BENCH_MAX_JOINTS, 1, "it has too many joints");
    loaded->rig.joint_count = (int)skeleton->count;
    lua_pushinteger(L, loaded->rig.joint_count);
    for (size_t i = 0; i < skeleton->count; i++) loaded->rig.parents[i] = skeleton->items[i].parent;
    for (int i = 0; i < BENCH_CLIPS; i++) {
        const Clip *clip = rig_find_clip(&loaded->model->rig, luaL_checkstring(L, 2 + i));
        if (!clip) return luaL_argerror(L, 2 + i, "no such clip");
        list_tracks(skeleton, clip, &loaded->rig.clips[i]);
        lua_pushnumber(L, clip->duration - clip->start);
    }
    return 2 + BENCH_CLIPS;
}

GAIT_API int luaopen_bench_rig(lua_State *L) {
    luaL_newmetatable(L, RIG);
    lua_pushcfunction(L, l_release);
    lua_setfield(L, -2, "__gc");
    lua_pushcfunction(L, l_load);
    return 1;
}
