/* A world's rays, sweeps and overlaps. */
#include "script/bindings/casts.h"

#include "math/rotation.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/profiler.h"
#include "script/values/values.h"

#include "world/queries.h"

#include <string.h>

int bind_push_hit(lua_State *L, const Hit *hit) {
    lua_createtable(L, 0, 5);
    bind_push_point(L, hit->point);
    lua_setfield(L, -2, "point");
    bind_set_vec3(L, "normal", hit->normal);
    bind_set_vec3(L, "face_normal", hit->face_normal);
    bind_set_number(L, "distance", hit->distance);
    if (hit->character)
        bind_push_character(L, hit->character);
    else
        bind_push_body(L, hit->body);
    lua_setfield(L, -2, hit->character ? "character" : "body");
    return 1;
}

int bind_push_hits(lua_State *L, const Hit *hits, size_t count) {
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        bind_push_hit(L, &hits[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

float bind_check_distance(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return INFINITY;
    return (float)bind_check_range(L, index, "the distance", 0, INFINITY);
}

static void read_ignored(lua_State *L, int index, WorldQuery *query) {
    const Handle *other = bind_check_other(L, index, "ignore");
    *(other->character ? &query->ignored : &query->filter.ignored) = other->id;
}

static CharacterId check_viewer(lua_State *L, int index) {
    const Handle *viewer = bind_check_other(L, index, "seen_by");
    if (!viewer->character) bind_fail_value(L, index, "seen_by", "a character");
    return viewer->id;
}

enum {
    OPTION_LAYERS,
    OPTION_SOLIDS,
    OPTION_TRIGGERS,
    OPTION_CHARACTERS,
    OPTION_IGNORE,
    OPTION_SEEN_BY,
    OPTION_COUNT
};

/* With the option's value on top of the stack. */
static void read_option(lua_State *L, const char *key, WorldQuery *query) {
    static const char *const keys[OPTION_COUNT] = {"layers",     "solids", "triggers",
                                                   "characters", "ignore", "seen_by"};
    int value = lua_gettop(L), option = 0;
    while (option < OPTION_COUNT && strcmp(key, keys[option]) != 0) option++;
    switch (option) {
    case OPTION_LAYERS:
        query->filter.layers = bind_check_layers(L, value, bind_world_of(L, 1));
        return;
    case OPTION_SOLIDS: query->filter.solids = bind_check_boolean(L, value, key); return;
    case OPTION_TRIGGERS: query->filter.triggers = bind_check_boolean(L, value, key); return;
    case OPTION_CHARACTERS: query->characters = bind_check_boolean(L, value, key); return;
    case OPTION_IGNORE: read_ignored(L, value, query); return;
    case OPTION_SEEN_BY: query->seen_by = check_viewer(L, value); return;
    default: break;
    }
    lua_newtable(L);
    for (option = 0; option < OPTION_COUNT; option++) bind_set_boolean(L, keys[option], true);
    bind_fail_unknown(L, "option", key, -1);
}

static WorldQuery check_query(lua_State *L, int options) {
    bind_check_world(L, 1);
    WorldQuery query = {.filter = {.layers = UINT32_MAX, .solids = true}};
    query.origin = bind_check_point(L, 2, "the origin");
    if (lua_isnoneornil(L, options)) return query;
    if (!lua_istable(L, options)) bind_fail_value(L, options, "the options", "a table");
    for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1))
        read_option(L, bind_check_text(L, lua_gettop(L) - 1, "an option's key"), &query);
    return query;
}

static WorldQuery check_sphere(lua_State *L, int options) {
    WorldQuery query = check_query(L, options);
    query.capsule.radius = (float)bind_check_range(L, 3, "the radius", 1e-4, MAX_CAST_SIZE);
    return query;
}

static WorldQuery check_capsule(lua_State *L, int options) {
    WorldQuery query = check_query(L, options);
    query.capsule.b = point_offset(query.origin, bind_check_point(L, 3, "the capsule's end"));
    query.capsule.radius = (float)bind_check_range(L, 4, "the radius", 1e-4, MAX_CAST_SIZE);
    if (glms_vec3_norm(query.capsule.b) > MAX_CAST_SIZE)
        bind_fail(L, "a capsule may be at most %d m long", (int)MAX_CAST_SIZE);
    return query;
}

/* The direction is argument `index`, and the distance the next. `box` may be NULL. */
static int cast(lua_State *L, WorldQuery query, const CastBox *box, int index) {
    World *world = bind_world_of(L, 1);
    vec3s direction = bind_check_direction(L, index, "the direction");
    float distance = bind_check_distance(L, index + 1);
    Hit hit;
    bool found = box ? world_cast_box(world, &query, *box, direction, distance, &hit)
                     : world_cast(world, &query, direction, distance, &hit);
    if (profiler_is_on(L))
        profiler_record_cast(L, (ProfiledCast){query.origin, direction,
                                               found ? hit.distance : distance,
                                               query.capsule.radius, found, box});
    return found ? bind_push_hit(L, &hit) : bind_push_nil(L);
}

static int overlap(lua_State *L, WorldQuery query) {
    Hit few[16], *hits = few;
    size_t count = world_overlap(bind_world_of(L, 1), &query, few, COUNT_OF(few));
    if (count > COUNT_OF(few)) {
        hits = lua_newuserdatauv(L, count * sizeof *hits, 0);
        world_overlap(bind_world_of(L, 1), &query, hits, count);
    }
    return bind_push_hits(L, hits, count);
}

static int l_raycast(lua_State *L) { return cast(L, check_query(L, 5), NULL, 3); }
static int l_spherecast(lua_State *L) { return cast(L, check_sphere(L, 6), NULL, 4); }
static int l_capsulecast(lua_State *L) { return cast(L, check_capsule(L, 7), NULL, 5); }
static int l_overlap_sphere(lua_State *L) { return overlap(L, check_sphere(L, 4)); }
static int l_overlap_capsule(lua_State *L) { return overlap(L, check_capsule(L, 5)); }

static int l_boxcast(lua_State *L) {
    WorldQuery query = check_query(L, 7);
    vec3s size = bind_check_vec3(L, 3, "the size", MAX_CAST_SIZE);
    if (!(glms_vec3_min(size) > 0)) bind_fail_value(L, 3, "the size", "above 0 along each axis");
    CastBox box = {glms_vec3_scale(size, 0.5f),
                   lua_isnoneornil(L, 4) ? ROTATION_NONE : bind_check_quat(L, 4, "the rotation")};
    return cast(L, query, &box, 5);
}

void bind_open_casts(lua_State *L) {
    static const luaL_Reg methods[] = {{"raycast", l_raycast},
                                       {"spherecast", l_spherecast},
                                       {"capsulecast", l_capsulecast},
                                       {"boxcast", l_boxcast},
                                       {"overlap_sphere", l_overlap_sphere},
                                       {"overlap_capsule", l_overlap_capsule},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_WORLD, methods, NULL);
}
