/* A world's rays, sweeps and overlaps. */
#include "bind/casts.h"

#include "bind/open.h"
#include "bind/probe.h"
#include "bind/values.h"

#include <string.h>

typedef struct Query {
    World *world;
    Point origin;
    Capsule capsule;
    Filter filter;
    bool characters;
    CharacterId ignored;
} Query;

static void set_hit_field(lua_State *L, const char *key, int pushed) {
    lua_setfield(L, -1 - pushed, key);
}

int bind_push_hit(lua_State *L, const Hit *hit) {
    lua_createtable(L, 0, 5);
    set_hit_field(L, "point", bind_push_point(L, hit->point));
    set_hit_field(L, "normal", bind_push_vec3(L, hit->normal));
    set_hit_field(L, "face_normal", bind_push_vec3(L, hit->face_normal));
    set_hit_field(L, "distance", bind_push_number(L, hit->distance));
    if (hit->character)
        bind_push_character(L, 1, hit->character);
    else
        bind_push_body(L, 1, hit->body);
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

static void read_ignored(lua_State *L, int index, Query *query) {
    if (bind_tag_of(L, index) == TAG_CHARACTER)
        query->ignored = bind_check_character(L, index)->motor.id;
    else if (bind_tag_of(L, index) == TAG_BODY)
        query->filter.ignored = bind_check_body(L, index)->id;
    else
        bind_fail_value(L, index, "ignore", "a body or a character");
}

/* With the option's value on top of the stack. */
static void read_option(lua_State *L, const char *key, Query *query) {
    static const char *const keys[] = {"layers", "solids", "triggers", "characters", "ignore"};
    int value = lua_gettop(L);
    size_t option = 0;
    while (option < COUNT_OF(keys) && strcmp(key, keys[option]) != 0) option++;
    switch (option) {
    case 0: query->filter.layers = bind_check_layers(L, value, query->world); return;
    case 1: query->filter.solids = bind_check_boolean(L, value, key); return;
    case 2: query->filter.triggers = bind_check_boolean(L, value, key); return;
    case 3: query->characters = bind_check_boolean(L, value, key); return;
    case 4: read_ignored(L, value, query); return;
    default: break;
    }
    lua_newtable(L);
    for (option = 0; option < COUNT_OF(keys); option++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, keys[option]);
    }
    bind_fail_unknown(L, "option", key, -1);
}

static Query check_query(lua_State *L, int options) {
    Query query = {.world = bind_check_world(L, 1),
                   .filter = {.layers = UINT32_MAX, .solids = true}};
    query.origin = bind_check_point(L, 2, "the origin");
    if (lua_isnoneornil(L, options)) return query;
    if (!lua_istable(L, options)) bind_fail_value(L, options, "the options", "a table");
    for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1))
        read_option(L, bind_check_text(L, lua_gettop(L) - 1, "an option's key"), &query);
    return query;
}

static Query check_sphere(lua_State *L, int options) {
    Query query = check_query(L, options);
    query.capsule.radius = (float)bind_check_range(L, 3, "the radius", 1e-4, MAX_CAST_SIZE);
    return query;
}

static Query check_capsule(lua_State *L, int options) {
    Query query = check_query(L, options);
    query.capsule.b = point_offset(query.origin, bind_check_point(L, 3, "the capsule's end"));
    query.capsule.radius = (float)bind_check_range(L, 4, "the radius", 1e-4, MAX_CAST_SIZE);
    if (glms_vec3_norm(query.capsule.b) > MAX_CAST_SIZE)
        bind_fail(L, "a capsule may be at most %d m long", (int)MAX_CAST_SIZE);
    return query;
}

/* The direction is argument `index`, and the distance the next. */
static int cast(lua_State *L, Query query, int index) {
    vec3s direction = bind_check_direction(L, index, "the direction");
    float distance = bind_check_distance(L, index + 1);
    const Space *space = query.world->space;
    Hit hit, other;
    bool found = query.capsule.radius == 0
                     ? space_cast_ray(space, query.origin, direction, distance, query.filter, &hit)
                     : space_cast_capsule(space, query.origin, query.capsule, direction, distance,
                                          query.filter, &hit);
    if (query.characters &&
        crowd_cast(world_crowd(query.world), query.origin, query.capsule, direction,
                   found ? hit.distance : distance, query.ignored, &other)) {
        hit = other;
        found = true;
    }
    if (probe_is_on(L))
        probe_cast(L, (ProbedCast){query.origin, direction, found ? hit.distance : distance,
                                   query.capsule.radius, found});
    if (found) return bind_push_hit(L, &hit);
    lua_pushnil(L);
    return 1;
}

static size_t gather_overlaps(const Query *query, Hit *hits, size_t capacity) {
    size_t count = space_overlap_capsule(query->world->space, query->origin, query->capsule,
                                         query->filter, hits, capacity);
    if (!query->characters) return count;
    size_t used = count < capacity ? count : capacity;
    return count + crowd_overlap(world_crowd(query->world), query->origin, query->capsule,
                                 query->ignored, hits + used, capacity - used);
}

static int overlap(lua_State *L, Query query) {
    Hit few[16], *hits = few;
    size_t count = gather_overlaps(&query, few, COUNT_OF(few));
    if (count > COUNT_OF(few)) {
        hits = lua_newuserdatauv(L, count * sizeof *hits, 0);
        gather_overlaps(&query, hits, count);
    }
    return bind_push_hits(L, hits, count);
}

static int l_raycast(lua_State *L) { return cast(L, check_query(L, 5), 3); }
static int l_spherecast(lua_State *L) { return cast(L, check_sphere(L, 6), 4); }
static int l_capsulecast(lua_State *L) { return cast(L, check_capsule(L, 7), 5); }
static int l_overlap_sphere(lua_State *L) { return overlap(L, check_sphere(L, 4)); }
static int l_overlap_capsule(lua_State *L) { return overlap(L, check_capsule(L, 5)); }

void bind_open_casts(lua_State *L) {
    static const luaL_Reg methods[] = {{"raycast", l_raycast},
                                       {"spherecast", l_spherecast},
                                       {"capsulecast", l_capsulecast},
                                       {"overlap_sphere", l_overlap_sphere},
                                       {"overlap_capsule", l_overlap_capsule},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_WORLD, methods, NULL);
}
