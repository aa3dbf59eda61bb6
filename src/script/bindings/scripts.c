/* Handing definitions to a world, and having it compute its archetypes again. */
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/values.h"
#include "world/characters/play.h"
#include "world/objects/characters.h"
#include "world/scripts/archetypes.h"
#include "world/scripts/assignment.h"
#include "world/scripts/scene.h"

static const char SCRIPT[] = "gait.script";
static const char *const FUNCTION_GROUPS[] = {"callbacks", "events", "timers"};

static int l_free(lua_State *L) {
    script_free(lua_touserdata(L, 1));
    return 0;
}

/* Puts the number of each of a definition's functions in the table at `source`. */
static void add_functions(lua_State *L, int definition, int source) {
    for (size_t i = 0; i < COUNT_OF(FUNCTION_GROUPS); i++) {
        lua_newtable(L);
        lua_getfield(L, definition, FUNCTION_GROUPS[i]);
        for (lua_pushnil(L); lua_next(L, -2);) {
            int32_t function = bind_ref(L);
            lua_pushvalue(L, -1);
            lua_pushinteger(L, function);
            lua_rawset(L, -5);
        }
        lua_pop(L, 1);
        lua_setfield(L, source, FUNCTION_GROUPS[i]);
    }
}

/* add_script(world, record, kind, source, definition) -> true, or nil and a message. It sets the
 * record's `native`, and has to be followed by release_script either way. */
static int l_add_script(lua_State *L) {
    World *world = bind_check_world(L, 1);
    Kind kind = (Kind)luaL_checkoption(L, 3, NULL, kind_names);
    Script *script = &world->motor;
    if (kind != KIND_MOTOR) {
        add_functions(L, 5, 4);
        script = lua_newuserdatauv(L, sizeof *script, 0);
        *script = (Script){0};
        luaL_setmetatable(L, SCRIPT);
        lua_setfield(L, 2, "native");
        world->scripts_loaded++;
        GaitStatus status = script_init(script, kind, bind_take_plain(L, 4, "a definition"),
                                        &world->names, world_error(world));
        if (status) return bind_push_refusal(L, status);
    }
    lua_pushvalue(L, 2);
    script->record = bind_ref(L);
    return bind_push_boolean(L, true);
}

/* release_script(world, record), once nothing uses it */
static int l_release_script(lua_State *L) {
    bind_check_world(L, 1);
    Script *script = bind_check_script(L, 2);
    for (size_t i = 0; i < COUNT_OF(FUNCTION_GROUPS); i++)
        FOR_EACH_ENTRY(entry, value_get(&script->source, FUNCTION_GROUPS[i]))
    bind_unref(L, (int32_t)entry->value.integer);
    if (script->record) bind_unref(L, script->record);
    if (script->preset.table) bind_unref(L, script->preset.table);
    script->record = script->preset.table = 0;
    return 0;
}

/* check_param(world, record, name, value) -> the value in its canonical form, or nil and a message
 */
static int l_check_param(lua_State *L) {
    World *world = bind_check_world(L, 1);
    const Script *script = bind_check_script(L, 2);
    const char *name = luaL_checkstring(L, 3);
    const Field *field = script_field(script, name);
    Value given = NIL;
    const char *static_error =
        field ? bind_to_field_value(L, 4, bind_binding_of(L, 1), field, &given) : NULL;
    if (static_error) {
        lua_pushnil(L);
        lua_pushfstring(L, "'%s' in %s %s", name, script->preset.name, static_error);
        return 2;
    }
    Value scalar, *kept = value_has_memory(&given) ? bind_new_box(L) : &scalar;
    GaitStatus status = script_check(script, name, &given, kept, &world->names, world_error(world));
    return status ? bind_push_refusal(L, status) : bind_push_value(L, kept);
}

/* set_scene(world, record, source) */
static int set_scene(lua_State *L) {
    const Script *script = bind_check_script(L, 2);
    bind_check(L, scene_set_script(bind_world_of(L, 1), script,
                                   bind_take_plain(L, 3, "a scene's values")));
    return 0;
}
ENTRY(set_scene, TAG_WORLD)

/* invalidate_archetypes(world, scopes), after the scripts, the mods or the tuning have changed */
static int l_invalidate_archetypes(lua_State *L) {
    World *world = bind_check_world(L, 1);
    Value scopes = bind_take_plain(L, 2, "the scopes");
    value_free(&world->scopes);
    world->scopes = scopes;
    archetypes_invalidate(world);
    return 0;
}

/* rebuild_archetypes(world, only_load) */
static int rebuild_archetypes(lua_State *L) {
    bind_check(L, (lua_toboolean(L, 2) ? world_prepare_archetypes
                                       : world_rebuild_archetypes)(bind_world_of(L, 1)));
    return 0;
}
ENTRY(rebuild_archetypes, TAG_WORLD)

/* archetype(character) -> the library's record of it */
static int l_archetype(lua_State *L) {
    bind_push_ref(L, bind_check_character(L, 1)->archetype->record);
    return 1;
}

/* archetypes(world) -> the records of all that it has, whether or not they are in use */
static int l_archetypes(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    lua_newtable(L);
    for (size_t i = 0; i < world->archetypes.count; i++) {
        if (!world->archetypes.items[i]->record) continue;
        bind_push_ref(L, world->archetypes.items[i]->record);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    return 1;
}

/* suspend_script(world, record), wherever it is used */
static int suspend_script(lua_State *L) {
    script_suspend(bind_world_of(L, 1), bind_check_script(L, 2));
    return 0;
}
ENTRY(suspend_script, TAG_WORLD)

void bind_open_scripts(lua_State *L) {
    static const luaL_Reg functions[] = {{"add_script", l_add_script},
                                         {"release_script", l_release_script},
                                         {"check_param", l_check_param},
                                         {"set_scene", l_set_scene},
                                         {"invalidate_archetypes", l_invalidate_archetypes},
                                         {"rebuild_archetypes", l_rebuild_archetypes},
                                         {"archetype", l_archetype},
                                         {"archetypes", l_archetypes},
                                         {"suspend_script", l_suspend_script},
                                         {NULL, NULL}};
    bind_new_metatable(L, SCRIPT);
    lua_pushcfunction(L, l_free);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
    /* For the library to check a phase's `play` with. */
    lua_newtable(L);
    bind_add_declarations(L, play_option_fields, KIND_COUNT);
    lua_setfield(L, -2, "play_options");
}
