/* What can be done with a script's `self`. Each function takes that first, and then has its world
 * put in front of it. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/parameters/layers.h"
#include "world/scripts/assignment.h"
#include "world/scripts/selection.h"
#include "world/scripts/timers.h"

#include <float.h>

static void insert_world(lua_State *L, const char *static_error) {
    if (!bind_insert_world(L)) bind_fail(L, "%s", static_error);
    bind_check_world(L, 1);
}

static SelfOwner check_self(lua_State *L) {
    insert_world(L, "expected a script's self");
    return bind_check_self(L, 2);
}

static const char NOT_FOR_TIMERS[] = "a timer belongs to a script: pass its self first";

static int set_timer(lua_State *L, bool repeats) {
    insert_world(L, NOT_FOR_TIMERS);
    SelfOwner owned = bind_check_self(L, 2);
    const char *name = bind_check_text(L, 4, "the timer's name");
    double seconds = bind_check_range(L, 3, "'seconds'", 0, DBL_MAX);
    bind_check(
        L, timer_set(bind_world_of(L, 1), owned.character, owned.instance, name, seconds, repeats));
    return 0;
}

/* gait.after(self, seconds, name) and gait.every(self, seconds, name) */
static int l_after(lua_State *L) { return set_timer(L, false); }
static int l_every(lua_State *L) { return set_timer(L, true); }

/* gait.cancel(self, name) */
static int l_cancel(lua_State *L) {
    insert_world(L, NOT_FOR_TIMERS);
    Instance *instance = bind_check_self(L, 2).instance;
    bind_check(
        L, timer_cancel(bind_world_of(L, 1), instance, bind_check_text(L, 3, "the timer's name")));
    return 0;
}

/* owner(self) -> its character, or its world for a scene; nil if it is no longer in use */
static int l_owner(lua_State *L) {
    insert_world(L, "expected a script's self");
    SelfOwner owned = bind_find_self(L, 2);
    if (owned.character || !owned.instance)
        bind_push_character(L, owned.character ? owned.character->motor.id : 0);
    else
        lua_pushvalue(L, 1);
    return 1;
}

/* setting(self, name) -> that of its kind, even where the script has something of its own by that
 * name */
static int l_setting(lua_State *L) {
    SelfOwner owned = check_self(L);
    const Script *script = instance_script(owned.instance);
    const Field *field = kind_field(script->kind, luaL_checkstring(L, 3));
    luaL_argcheck(L, field, 2, "no such setting");
    Value value = script_field(script, field->name) == field
                      ? layers_find(owned.character, owned.instance, field).value
                  : field->type == FIELD_CHOICE ? field_load(field, owned.instance->settings)
                                                : script_default(script, field);
    return bind_push_value(L, &value);
}

/* layer(self, name) -> the one that gives a parameter its value, and the state's or ability's name
 */
static int l_layer(lua_State *L) {
    SelfOwner owned = check_self(L);
    const Field *field = script_field(instance_script(owned.instance), luaL_checkstring(L, 3));
    ResolvedValue found = field ? layers_find(owned.character, owned.instance, field)
                                : (ResolvedValue){.layer = LAYER_DEFAULT};
    lua_pushstring(L, layer_names[found.layer]);
    lua_pushstring(L, found.source);
    return 2;
}

static int l_is_suspended(lua_State *L) {
    return bind_push_boolean(L, check_self(L).instance->suspended);
}

static int suspend(lua_State *L) {
    SelfOwner owned = bind_check_self(L, 2);
    instance_suspend(bind_world_of(L, 1), owned.character, owned.instance);
    return 0;
}

static int l_suspend(lua_State *L) {
    insert_world(L, "expected a script's self");
    return bind_enter(L, suspend);
}

static void append_self(lua_State *L, Character *character, Instance *instance) {
    bind_push_self(L, character, instance);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* self_tables(character, only_made) -> those of its movement types, abilities and views, in use or
 * not; and its `shared`, if that has been made. One that has not been made is as declared. */
static int l_self_tables(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    bool only_made = lua_toboolean(L, 2);
    lua_newtable(L);
    FOR_EACH_INSTANCE(instance, character)
    if (instance != &character->scripted.motor && (instance->self.reference || !only_made))
        append_self(L, character, instance);
    if (!character->scripted.shared) return 1;
    bind_push_shared(L, character);
    return 2;
}

static int push_self_or_nil(lua_State *L, Character *character, Instance *instance) {
    if (!instance) return bind_push_nil(L);
    bind_push_self(L, character, instance);
    return 1;
}

static int get_motor(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    return push_self_or_nil(L, character, &character->scripted.motor);
}

static int get_movement(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    return push_self_or_nil(L, character, character->movement.current);
}

static int get_view(lua_State *L) {
    Character *character = bind_check_camera(L, 1);
    return push_self_or_nil(L, character, character->camera->view.current);
}

static int get_abilities(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    lua_createtable(L, character->abilities.count, 0);
    for (int i = 0; i < character->abilities.count; i++)
        append_self(L, character, &character->abilities.items[i].instance);
    return 1;
}

static int get_shared(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    bool is_typed = character->archetype->shared_fields.count != 0;
    if (is_typed) {
        bind_push_library(L, "guard_shared");
        lua_pushvalue(L, 1);
    }
    bind_push_shared(L, character);
    if (is_typed) lua_call(L, 3, 1);
    if (!value_is_nil(value_get(&character->archetype->parts, "shared"))) return 1;
    lua_pushnil(L);
    if (!lua_next(L, -2))
        bind_fail(L, "none of its abilities declares shared state, nor does the character");
    lua_pop(L, 2);
    return 1;
}

/* set_movement(character, key or nil, values) */
static int set_movement(lua_State *L) {
    Value values = bind_check_plain(L, 3, "a movement type's values");
    bind_check(L, selection_choose_movement(bind_world_of(L, 1), bind_check_character(L, 1),
                                            lua_tostring(L, 2), &values));
    return 0;
}
ENTRY(set_movement, TAG_CHARACTER)

void bind_open_instances(lua_State *L) {
    static const luaL_Reg functions[] = {{"after", l_after},
                                         {"every", l_every},
                                         {"cancel", l_cancel},
                                         {"owner", l_owner},
                                         {"setting", l_setting},
                                         {"layer", l_layer},
                                         {"is_suspended", l_is_suspended},
                                         {"suspend", l_suspend},
                                         {"self_tables", l_self_tables},
                                         {"set_movement", l_set_movement},
                                         {NULL, NULL}};
    static const luaL_Reg of_character[] = {{"motor", get_motor},
                                            {"movement", get_movement},
                                            {"abilities", get_abilities},
                                            {"shared", get_shared},
                                            {NULL, NULL}};
    static const luaL_Reg of_camera[] = {{"view", get_view}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_CHARACTER, NULL, of_character);
    bind_add_members(L, TAG_CAMERA, NULL, of_camera);
}
