/* Making and stepping a world. */
#include "script/open.h"
#include "script/runtime/entry.h"
#include "script/values/fields.h"

#include <sched.h>
#include <stdlib.h>

static int l_close(lua_State *L) {
    Binding *binding = lua_touserdata(L, 1);
    world_destroy(binding->world);
    free(binding->scratch.bytes.items);
    binding->world = NULL;
    binding->scratch = (Writer){0};
    return 0;
}

static void set_value(lua_State *L, int value, int from) {
    if (from)
        lua_pushvalue(L, from);
    else
        lua_newtable(L);
    lua_setiuservalue(L, -2, value);
}

/* world(record, code, tick_rate, gravity, threads, seed); `code` starts with the library's hooks */
static int l_world(lua_State *L) {
    double tick_rate = luaL_checknumber(L, 3), gravity = luaL_checknumber(L, 4);
    int threads = (int)bind_check_range(L, 5, "threads", 1, MAX_THREADS);
    lua_Integer seed = luaL_checkinteger(L, 6);
    Binding *binding = lua_newuserdatauv(L, sizeof *binding, VALUE_PROBE);
    *binding = (Binding){.handle = {.tag = TAG_BASE + TAG_WORLD, .binding = binding, .alive = true},
                         .guard = guard_of(L)};
    luaL_setmetatable(L, tag_names[TAG_WORLD]);
    set_value(L, VALUE_RECORD, 1);
    set_value(L, VALUE_WORLD, lua_gettop(L));
    set_value(L, VALUE_INSTANCES, 0);
    set_value(L, VALUE_CODE, 2);
    set_value(L, VALUE_BODIES, 0);
    World *world = binding->world = world_create((uint64_t)seed);
    if (!world) bind_fail(L, "world: %s", gait_status_text(GAIT_NO_MEMORY));
    bind_check_status(L, world_set_tick_rate(world, tick_rate), "tick_rate");
    world->crowd.gravity = (float)gravity;
    world->crowd.threads = threads;
    world->hooks = bind_hooks(binding);
    return 1;
}

/* cores() -> how many this process may run on */
static int l_cores(lua_State *L) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    lua_pushinteger(L, count < MAX_THREADS ? count : MAX_THREADS);
    return 1;
}

/* Runs up to so many ticks, stopping after one with a fault, and gives how many are left. */
static int step_until_fault(lua_State *L) {
    const Binding *binding = bind_check_binding(L, 1);
    lua_Integer left = lua_tointeger(L, 2);
    do bind_check_status(L, world_tick(binding->world), "step");
    while (--left > 0 && !binding->has_faults);
    lua_pushinteger(L, left);
    return 1;
}

/* world:step(ticks) */
static int l_step(lua_State *L) {
    bind_check_between_ticks(L, bind_check_binding(L, 1), "step");
    lua_Integer left = 1;
    if (!lua_isnoneornil(L, 2)) {
        double ticks = bind_check_range(L, 2, "the number of ticks", 0, 1e12);
        left = (lua_Integer)ticks;
        if (ticks != (double)left) bind_fail_value(L, 2, "the number of ticks", "a whole number");
    }
    while (left > 0) {
        lua_settop(L, 1);
        lua_pushinteger(L, left);
        bind_enter(L, step_until_fault);
        left = lua_tointeger(L, -1);
    }
    return 0;
}

/* random(world) -> 64 random bits */
static int l_random(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)world_random(bind_check_world(L, 1)));
    return 1;
}

/* reseed(world, seed) -> the generator's state before */
static int l_reseed(lua_State *L) {
    World *world = bind_check_world(L, 1);
    uint64_t seed = (uint64_t)luaL_checkinteger(L, 2);
    lua_pushinteger(L, (lua_Integer)world->random);
    world->random = seed;
    return 1;
}

/* listen(world or character, names): the events, as keys, that are to be delivered from now on */
static int l_listen(lua_State *L) {
    bool everyone = bind_tag_of(L, 1) == TAG_WORLD;
    const Handle *handle = bind_check_handle(L, 1, everyone ? TAG_WORLD : TAG_CHARACTER);
    World *world = handle->binding->world;
    uint64_t mask = 0;
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1))
        mask |= event_bit(bind_check_name(L, -2, &world->names.events, "event", true));
    *(everyone ? &world->listeners : &handle->character->listeners) = mask;
    return 0;
}

/* send(character, name, payload) -> whether anything listens. Inside an entry. */
static int l_send(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    const char *name = bind_check_text(L, 2, "the event");
    Names *names = &world->names.events;
    Event event = {.name = world->keeps_events ? names_add(names, name) : names_find(names, name),
                   .payload = (int)luaL_checkinteger(L, 3)};
    return bind_push_boolean(L, event.name != NO_NAME && events_send(world, character, event));
}

/* check_layers(world, layers) */
static int l_check_layers(lua_State *L) {
    bind_check_layers(L, 2, bind_check_world(L, 1));
    return 0;
}

static int get_time(lua_State *L) {
    return bind_push_number(L, world_time_since(bind_check_world(L, 1), 0));
}

static int set_gravity(lua_State *L) {
    World *world = bind_check_world(L, 1);
    bind_check_field(L, 3, fields_find(world_fields, "gravity"), world, world);
    return 0;
}

void bind_open_world(lua_State *L) {
    static const luaL_Reg functions[] = {{"world", l_world},
                                         {"cores", l_cores},
                                         {"random", l_random},
                                         {"reseed", l_reseed},
                                         {"listen", l_listen},
                                         {"send", l_send},
                                         {"check_layers", l_check_layers},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"step", l_step}, {NULL, NULL}};
    static const Property properties[] = {
        FIELD_PROPERTY("tick", World, tick, FIELD_U64, .set = NULL),
        FIELD_PROPERTY("tick_rate", World, tick_rate, FIELD_DOUBLE, .set = NULL),
        FIELD_PROPERTY("dt", World, dt, FIELD_DOUBLE, .set = NULL),
        FIELD_PROPERTY("threads", World, crowd.threads, FIELD_INT, .set = NULL),
        FIELD_PROPERTY("gravity", World, crowd.gravity, FIELD_FLOAT, .set = set_gravity),
        PROPERTY("time", .get = get_time),
        {.get = NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_WORLD, methods, properties);
    luaL_getmetatable(L, tag_names[TAG_WORLD]);
    lua_pushcfunction(L, l_close);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
}
