/* Making and stepping a world, and finding what is in it. */
#include "script/bindings/world.h"

#include "navigation/navigation.h"
#include "physics/physics.h"
#include "platform/thread.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/runtime/hooks.h"
#include "script/runtime/self_table.h"
#include "script/sandbox/weak_table.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/values.h"
#include "world/objects/changes.h"
#include "world/objects/name_lookup.h"
#include "world/scripts/archetypes.h"
#include "world/tick.h"

/* Its address is a key in the registry. */
static const char LENT;

void bind_lend_world(lua_State *L, World *world) {
    lua_pushlightuserdata(L, world);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LENT);
}

static World *take_lent_world(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LENT);
    World *world = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (world) bind_lend_world(L, NULL);
    return world;
}

/* close(world), for a finalizer */
static int l_close(lua_State *L) {
    Binding *binding = lua_touserdata(L, 1);
    if (!binding->is_borrowed) world_destroy(binding->world);
    memory_free(binding->snapshot.bytes.items);
    map_free(&binding->owners);
    binding->world = NULL;
    binding->snapshot = (Writer){0};
    return 0;
}

/* For the new world on top of the stack, whose library is at 2. */
static void set_refs(lua_State *L) {
    lua_createtable(L, FIXED_REFS, 0);
    for (int i = 1; i <= FIXED_REFS; i++) {
        if (i == REF_REMOVED)
            bind_new_weak_table(L, "v");
        else if (i == REF_WORLD || i == REF_LIBRARY)
            lua_pushvalue(L, i == REF_WORLD ? -2 : 2);
        else
            lua_pushboolean(L, false);
        lua_rawseti(L, -2, i);
    }
    lua_setiuservalue(L, -2, VALUE_REFS);
}

/* world(record, library, tick_rate, gravity, threads, seed), all of which have been checked */
static int l_world(lua_State *L) {
    lua_settop(L, 6);
    Binding *binding = lua_newuserdatauv(L, sizeof *binding, VALUE_RECORD);
    *binding = (Binding){.handle = {.tag = TAG_BASE + TAG_WORLD, .binding = binding, .alive = true},
                         .guard = guard_of(L),
                         .last_ref = FIXED_REFS};
    luaL_setmetatable(L, tag_names[TAG_WORLD]);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, VALUE_RECORD);
    set_refs(L);
    World *world = take_lent_world(L);
    binding->is_borrowed = world != NULL;
    if (!world) {
        world = world_create((uint64_t)lua_tointeger(L, 6));
        if (!world) bind_fail(L, "world: %s", gait_status_text(GAIT_NO_MEMORY));
        world->physics = &jolt_physics;
        world->navigation_hooks = &navigation_hooks;
        world->state.tick_rate = lua_tonumber(L, 3);
        world->state.gravity = (float)lua_tonumber(L, 4);
        world->crowd.threads = (int)lua_tointeger(L, 5);
        world_apply_state(world);
    }
    binding->world = world;
    world->hooks = &lua_hooks;
    world->scripts = binding;
    return 1;
}

/* cores() -> how many this process may run on */
static int l_cores(lua_State *L) {
    int count = thread_processor_count();
    lua_pushinteger(L, count < MAX_THREADS ? count : MAX_THREADS);
    return 1;
}

int64_t bind_check_ticks(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return 1;
    double ticks = bind_check_range(L, index, "the number of ticks", 0, 1e12);
    if (ticks != floor(ticks)) bind_fail_value(L, index, "the number of ticks", "a whole number");
    return (int64_t)ticks;
}

/* What only the end of a call does: telling of a fault, and freeing what is no longer used. */
static bool needs_leave(const Binding *binding) {
    const World *world = binding->world;
    return binding->has_faults || world->failure || meshes_need_collecting(&world->meshes) ||
           archetypes_need_collection(world);
}

/* Runs up to so many ticks, and returns how many are left. */
static int step_some(lua_State *L) {
    const Binding *binding = bind_binding_of(L, 1);
    lua_Integer left = lua_tointeger(L, 2);
    do bind_check(L, world_tick(binding->world));
    while (--left > 0 && !needs_leave(binding));
    lua_pushinteger(L, left);
    return 1;
}

/* world:step(ticks) */
static int l_step(lua_State *L) {
    bind_check(L, world_check_between_ticks(bind_check_world(L, 1), "step"));
    for (lua_Integer left = bind_check_ticks(L, 2); left > 0; left = lua_tointeger(L, -1)) {
        lua_settop(L, 1);
        lua_pushinteger(L, left);
        bind_enter(L, step_some);
    }
    return 0;
}

static int l_characters(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    lua_Integer count = 0;
    lua_createtable(L, (int)(world->crowd.motors.count - world->removed_count), 0);
    for (size_t i = 0; i < world->crowd.motors.count; i++) {
        if (world_character_at(world, i)->removed) continue;
        bind_push_character(L, world_character_at(world, i)->motor.id);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int l_players(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    lua_createtable(L, (int)world->players.count, 0);
    for (size_t i = 0; i < world->players.count; i++) {
        bind_push_character(L, world->players.items[i]->motor.id);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int push_bodies(lua_State *L, BodyRole role) {
    const World *world = bind_check_world(L, 1);
    lua_Integer count = 0;
    lua_createtable(L, role == ROLE_BODY ? (int)world->bodies.count : 0, 0);
    for (size_t i = 0; i < world->bodies.count; i++) {
        if (body_role(world->bodies.items[i]) != role) continue;
        bind_push_body(L, world->bodies.items[i]->id);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int l_bodies(lua_State *L) { return push_bodies(L, ROLE_BODY); }
static int l_joints(lua_State *L) { return push_bodies(L, ROLE_JOINT); }
static int l_beams(lua_State *L) { return push_bodies(L, ROLE_BEAM); }

static int l_find(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    Value found = lua_type(L, 2) == LUA_TSTRING ? world_find_named(world, lua_tostring(L, 2)) : NIL;
    return bind_push_value(L, &found);
}

static int remove_object(lua_State *L) {
    bind_check(L, change_remove(bind_world_of(L, 1), handle_value(lua_touserdata(L, 1))));
    return 0;
}

/* Of a character, a body or a camera. Its upvalue is which. */
static int l_remove(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, (Tag)lua_tointeger(L, lua_upvalueindex(1)));
    if (!bind_is_finalizing(L)) return bind_enter(L, remove_object);
    bind_check(L, change_remove_later(handle->binding->world, handle_value(handle)));
    return 0;
}

/* discard(handle): removes a character or a body at once, for the end of a scene's setup */
static int discard(lua_State *L) {
    change_remove_now(bind_world_of(L, 1), handle_value(lua_touserdata(L, 1)));
    return 0;
}

static int l_discard(lua_State *L) {
    bind_check_handle(L, 1, bind_tag_of(L, 1) == TAG_BODY ? TAG_BODY : TAG_CHARACTER);
    return bind_enter(L, discard);
}

/* random(world) -> 64 bits from the generator of whoever is acting */
static int l_random(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)random_next(world_random_state(bind_check_world(L, 1))));
    return 1;
}

/* reseed(world, seed) -> that generator's state before */
static int l_reseed(lua_State *L) {
    uint64_t *generator = world_random_state(bind_check_world(L, 1));
    uint64_t seed = (uint64_t)luaL_checkinteger(L, 2);
    lua_pushinteger(L, (lua_Integer)*generator);
    *generator = seed;
    return 1;
}

/* revise(world): something that only the library knows of has to be drawn anew */
static int l_revise(lua_State *L) {
    bind_check_world(L, 1)->revision++;
    return 0;
}

/* is_client(world) -> whether a server decides what is in it */
static int l_is_client(lua_State *L) {
    return bind_push_boolean(L, world_is_client(bind_check_world(L, 1)));
}

static int get_scene(lua_State *L) {
    World *world = bind_check_world(L, 1);
    if (!world->scene.preset) return bind_push_nil(L);
    bind_push_self(L, NULL, &world->scene);
    return 1;
}

static void add_removal(lua_State *L, Tag tag) {
    lua_getfield(L, -1, "members");
    lua_getfield(L, -1, tag_names[tag] + strlen("gait."));
    lua_pushinteger(L, tag);
    lua_pushcclosure(L, l_remove, 1);
    lua_setfield(L, -2, "remove");
    lua_pop(L, 2);
}

void bind_open_world(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"world", l_world},   {"cores", l_cores},         {"random", l_random},
        {"reseed", l_reseed}, {"revise", l_revise},       {"discard", l_discard},
        {"close", l_close},   {"is_client", l_is_client}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"step", l_step},       {"characters", l_characters},
                                       {"bodies", l_bodies},   {"joints", l_joints},
                                       {"beams", l_beams},     {"find", l_find},
                                       {"players", l_players}, {NULL, NULL}};
    static const luaL_Reg getters[] = {{"scene", get_scene}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_WORLD, methods, getters);
    for (Tag tag = TAG_CHARACTER; tag <= TAG_CAMERA; tag++) add_removal(L, tag);
    lua_newtable(L);
    bind_add_declarations(L, world_fields, KIND_COUNT);
    lua_setfield(L, -2, "world_fields");
    luaL_getmetatable(L, tag_names[TAG_WORLD]);
    lua_pushcfunction(L, l_close);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
}
