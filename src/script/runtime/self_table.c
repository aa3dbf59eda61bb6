#include "script/runtime/self_table.h"

#include "script/runtime/entry.h"
#include "script/sandbox/weak_table.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/values.h"
#include "world/parameters/layers.h"
#include "world/scripts/assignment.h"

/* As an owner. Any other is the id of a character. */
#define SCENE ((uint64_t)1 << 32)

static const char MARK[] = "a script's self";

Script *bind_check_script(lua_State *L, int index) {
    lua_getfield(L, index, "native");
    Script *script = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return script ? script : &bind_world_of(L, 1)->motor;
}

SelfOwner bind_find_self(lua_State *L, int index) {
    const Binding *binding = bind_binding_of(L, 1);
    const void *identity = lua_topointer(L, index);
    uint64_t owner = map_get(&binding->owners, (uintptr_t)identity);
    if (owner == SCENE) return (SelfOwner){NULL, &binding->world->scene};
    Character *character = owner ? world_find_character(binding->world, (CharacterId)owner) : NULL;
    FOR_EACH_INSTANCE(instance, character)
    if (instance->self.reference && instance->self.identity == identity)
        return (SelfOwner){character, instance};
    return (SelfOwner){0};
}

SelfOwner bind_check_self(lua_State *L, int index) {
    SelfOwner owned = bind_find_self(L, index);
    if (!owned.instance)
        bind_fail(L, "this character has been removed, or no longer has this script");
    bind_touch(L, owned.character ? gait_character(owned.character->motor.id)
                                  : value_of_handle(GAIT_TYPE_WORLD, 0));
    return owned;
}

/* The self is at 2, the name at 3 and the value at 4. */
static int assign(lua_State *L) {
    SelfOwner owned = bind_check_self(L, 2);
    const Script *script = instance_script(owned.instance);
    const char *name = lua_tostring(L, 3);
    Value value;
    const char *static_error =
        bind_to_field_value(L, 4, bind_binding_of(L, 1), script_field(script, name), &value);
    if (static_error) bind_fail(L, "'%s' in %s %s", name, script->preset.name, static_error);
    bind_check(L,
               instance_assign(bind_world_of(L, 1), owned.character, owned.instance, name, &value));
    return 0;
}

static int l_newindex(lua_State *L) {
    bind_insert_world(L);
    bind_check_world(L, 1);
    lua_getmetatable(L, 2);
    lua_rawgeti(L, 5, SELF_SCRIPT);
    const Script *script = bind_check_script(L, 6);
    const char *name = lua_type(L, 3) == LUA_TSTRING ? lua_tostring(L, 3) : NULL;
    bool is_state = name && !value_is_nil(value_get(script->state, name));
    if (is_state || (name && script_field(script, name))) {
        lua_settop(L, 4);
        if (!is_state) return bind_enter(L, assign);
        lua_rawset(L, 2);
        return 0;
    }
    Suggestion suggestion = {.word = luaL_tolstring(L, 3, NULL)};
    script_suggest(script, &suggestion);
    FOR_EACH_ENTRY(entry, script->state) suggestion_consider(&suggestion, value_text(&entry->key));
    lua_rawgeti(L, 5, SELF_NAME);
    bind_fail(L, "'%s' is not a parameter or declared state of %s" SUGGESTION_FORMAT,
              suggestion.word, lua_tostring(L, -1), suggestion.nearest);
}

bool bind_insert_world(lua_State *L) {
    int top = lua_gettop(L);
    bool is_self = lua_istable(L, 1) && luaL_getmetafield(L, 1, "__newindex") &&
                   lua_tocfunction(L, -1) == l_newindex;
    if (is_self) {
        lua_getmetatable(L, 1);
        lua_rawgeti(L, -1, SELF_WORLD);
        lua_insert(L, 1);
    }
    lua_settop(L, top + is_self);
    return is_self;
}

static void push_metatable(lua_State *L, const Preset *preset, bool is_own) {
    lua_createtable(L, SELF_IS_OWN, 3);
    lua_createtable(L, 0, (int)preset->script->params.count);
    bind_push_ref(L, preset->script->record);
    lua_getfield(L, -1, "inherit");
    lua_setmetatable(L, -3);
    lua_rawseti(L, -3, SELF_SCRIPT);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, l_newindex);
    lua_setfield(L, -2, "__newindex");
    bind_set_text(L, "__metatable", MARK);
    bind_push_ref(L, REF_WORLD);
    lua_rawseti(L, -2, SELF_WORLD);
    lua_pushstring(L, preset->name);
    lua_rawseti(L, -2, SELF_NAME);
    lua_pushboolean(L, is_own);
    lua_rawseti(L, -2, SELF_IS_OWN);
}

typedef struct Showing {
    lua_State *L;
    const Script *script;
} Showing;

/* Into the table on top of the stack. Changing a setting's table in place would do nothing, so that
 * is frozen. */
static void show_value(const Showing *showing, const Field *field, Value value) {
    lua_State *L = showing->L;
    bool freezes = value.type == GAIT_TYPE_TABLE && field->type != FIELD_LAYERS &&
                   !script_owns(showing->script, field);
    lua_pushstring(L, field->name);
    if (freezes) bind_push_library(L, "freeze");
    bind_push_value(L, &value);
    if (freezes) {
        lua_pushfstring(L, "'%s' of %s", field->name, showing->script->preset.name);
        lua_call(L, 3, 1);
    }
    lua_rawset(L, -3);
}

/* A snapshot may have a list of points for a parameter that has since become a spline. */
static void show_as_spline(const Showing *showing, const Field *field, const Value *points) {
    Value *spline = bind_new_box(showing->L);
    lua_pushvalue(showing->L, -2);
    if (!field_check(field, points, spline)) show_value(showing, field, *spline);
    lua_pop(showing->L, 2);
}

static void show_layer(void *context, const Value *values, Layer layer, const char *source) {
    (void)layer, (void)source;
    const Showing *showing = context;
    FOR_EACH_ENTRY(entry, values) {
        const Field *field =
            value_text(&entry->key) ? script_field(showing->script, entry->key.string.text) : NULL;
        if (field && field_fits(field, &entry->value))
            show_value(showing, field, entry->value);
        else if (field && field->type == FIELD_SPLINE)
            show_as_spline(showing, field, &entry->value);
    }
}

/* For the metatable on top of the stack. The script's own parameters are all there directly, as its
 * callbacks read those on every tick. */
static void show_values(lua_State *L, const Character *character, const Instance *instance) {
    static const char *const implied[] = {"start", "stop"};
    Showing showing = {L, instance_script(instance)};
    lua_getfield(L, -1, "__index");
    bind_clear_table(L, lua_gettop(L), NULL);
    FOR_EACH_FIELD(field, showing.script->params)
    show_value(&showing, field, script_default(showing.script, field));
    layers_visit(character, instance, show_layer, &showing);
    for (size_t i = 0; showing.script->kind == KIND_ABILITY && i < COUNT_OF(implied); i++) {
        const Field *field = script_field(showing.script, implied[i]);
        if (field && !script_owns(showing.script, field))
            show_value(&showing, field, field_load(field, instance->settings));
    }
    lua_pop(L, 1);
}

static void push_common_metatable(lua_State *L, const Character *character,
                                  const Instance *instance) {
    Preset *preset = (Preset *)instance->preset;
    if (!preset->table) {
        push_metatable(L, preset, false);
        show_values(L, character, instance);
        preset->table = bind_ref(L);
    }
    bind_push_ref(L, preset->table);
}

/* Returns whether it has a metatable of its own, which stays its own so as to make no more garbage.
 * Fields that only another version of its script declared go. */
static bool push_own_metatable(lua_State *L, int self, const Script *script) {
    if (!lua_getmetatable(L, self)) return false;
    lua_rawgeti(L, -1, SELF_SCRIPT);
    bind_push_ref(L, script->record);
    lua_rawgeti(L, -3, SELF_IS_OWN);
    bool is_same = lua_rawequal(L, -2, -3), is_own = is_same && lua_toboolean(L, -1);
    lua_settop(L, self + is_own);
    if (!is_same) bind_clear_table(L, self, script->state);
    return is_own;
}

/* For the `self` on top of the stack. */
static void show(lua_State *L, const Character *character, Instance *instance) {
    int self = lua_gettop(L);
    bool differs = layers_differ(character, instance);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (push_own_metatable(L, self, instance_script(instance))) {
        show_values(L, character, instance);
    } else if (differs || instance->preset->has_references) {
        push_metatable(L, instance->preset, true);
        show_values(L, character, instance);
    } else {
        push_common_metatable(L, character, instance);
    }
    lua_setmetatable(L, self);
    instance->self.shown = differs ? NULL : instance->preset;
}

/* Pops a table, which becomes its `self`. */
static void give_self(lua_State *L, const Character *character, Instance *instance) {
    const void *identity = lua_topointer(L, -1);
    show(L, character, instance);
    instance->self.reference = bind_ref(L);
    instance->self.identity = identity;
    if (!map_set(&bind_binding_of(L, 1)->owners, (uintptr_t)identity,
                 character ? character->motor.id : SCENE))
        bind_check(L, GAIT_NO_MEMORY);
}

void bind_push_self(lua_State *L, Character *character, Instance *instance) {
    if (!instance->self.reference) {
        Value state = gait_table(value_table(instance_script(instance)->state));
        bind_push_value(L, &state);
        give_self(L, character, instance);
    }
    bind_push_ref(L, instance->self.reference);
}

void bind_push_shared(lua_State *L, Character *character) {
    if (!character->scripted.shared) {
        Value shared = gait_table(value_table(value_get(&character->archetype->parts, "shared")));
        bind_push_value(L, &shared);
        character->scripted.shared = bind_ref(L);
    }
    bind_push_ref(L, character->scripted.shared);
}

void self_refresh(lua_State *L, Character *character, Instance *instance) {
    bind_push_ref(L, instance->self.reference);
    show(L, character, instance);
    lua_pop(L, 1);
}

static void push_place(lua_State *L, const Instance *instance) {
    const Script *script = instance_script(instance);
    lua_pushfstring(L, "%s/%s/%s", kind_names[script->kind], script->key, instance->preset->name);
}

void self_stash(lua_State *L, const Character *character, const Instance *instance) {
    if (!character->identity.handle) return;
    bind_push_ref(L, character->identity.handle);
    bind_push_record(L, -1);
    if (lua_getfield(L, -1, "self_tables") == LUA_TNIL) {
        lua_pop(L, 1);
        bind_new_weak_table(L, "v");
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, "self_tables");
    }
    push_place(L, instance);
    bind_push_ref(L, instance->self.reference);
    lua_rawset(L, -3);
    lua_pop(L, 3);
}

void self_unstash_all(lua_State *L, Character *character) {
    if (!character->identity.handle) return;
    int top = lua_gettop(L);
    bind_push_ref(L, character->identity.handle);
    bool has_some = lua_getiuservalue(L, -1, VALUE_RECORD) == LUA_TTABLE &&
                    lua_getfield(L, -1, "self_tables") == LUA_TTABLE;
    FOR_EACH_INSTANCE(instance, has_some ? character : NULL) {
        if (instance->self.reference) continue;
        push_place(L, instance);
        if (lua_rawget(L, -2) == LUA_TTABLE)
            give_self(L, character, instance);
        else
            lua_pop(L, 1);
    }
    lua_settop(L, top);
}

void self_release(lua_State *L, Instance *instance) {
    map_set(&bind_binding_of(L, 1)->owners, (uintptr_t)instance->self.identity, 0);
    bind_unref(L, instance->self.reference);
    instance->self = (Self){0};
}
