/* Handing a character's list of abilities, and their settings, to the simulation. */
#include "script/open.h"
#include "script/runtime/entry.h"
#include "script/values/fields.h"
#include "sim/conditions.h"

#include <stdlib.h>

#define SECONDS(member, text)                                                                      \
    FIELD(AbilitySettings, member, FIELD_DOUBLE, .max = 1e6, .unit = "s", .help = (text))
#define FLAG(member, text) FIELD(AbilitySettings, member, FIELD_BOOL, .help = (text))

/* The settings that are plain values. The library declares the others. */
static const Field plain[] = {
    FLAG(enabled, "Whether it may run."),
    FLAG(concurrent, "Runs beside other abilities, whatever their priority."),
    FLAG(restarts, "A start while it is active stops it and starts it again."),
    FLAG(stays_on_death, "Goes on, and may start, while the character is dead."),
    FLAG(allow_positional_input, "False zeroes the input while it is active."),
    FLAG(allow_rotational_input, "False drops the movement type's turn while it is active."),
    FLAG(face_look, "Turns the character to its look direction while it is active."),
    FIELD(AbilitySettings, index, FIELD_INT, .max = 1e6,
          .help = "The animator's ability_index; 0 for none."),
    SECONDS(buffer, "How long a press waits for it to be able to start."),
    SECONDS(double_press_time, "The most between the presses of a double press."),
    SECONDS(long_press_time, "How long a long press is held."),
    SECONDS(tap_time, "The longest press that is a tap."),
    SECONDS(timeout, "It is stopped by force after this long; 0 for never."),
    SECONDS(cooldown, "How long after stopping it cannot start."),
    SECONDS(delay,
            "How long an automatic start waits, with its conditions met and nothing in its way."),
    FIELD(AbilitySettings, max_input_count, FIELD_INT, .max = MAX_HISTORY, .unit = "1/60 s",
          .help = "How much input the character remembers, as it is at this place in the list."),
};
static const FieldTable plain_settings = FIELD_TABLE(plain);

static const AbilitySettings defaults = {.enabled = true,
                                         .allow_positional_input = true,
                                         .allow_rotational_input = true,
                                         .double_press_time = 0.3,
                                         .long_press_time = 0.5,
                                         .tap_time = 0.2};

static void release_settings(const EntryFrame *frame, const Ability *ability) {
    if (ability->settings_ref) luaL_unref(frame->L, frame->instances, ability->settings_ref);
}

/* Gives how many names are listed at 2. */
static int check_names(lua_State *L, World *world, int names[MAX_ABILITIES]) {
    int count = (int)lua_rawlen(L, 2);
    if (count > MAX_ABILITIES)
        bind_fail(L, "a character may list at most %d abilities", MAX_ABILITIES);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 2, i + 1);
        names[i] = bind_check_name(L, -1, &world->names.abilities, "ability", true);
        lua_pop(L, 1);
    }
    return count;
}

/* set_abilities(character, names): those that stay keep their state; the rest have been stopped */
static int set_abilities(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    Character *character = handle->character;
    int names[MAX_ABILITIES], count = check_names(L, handle->binding->world, names);
    Ability *items = count > 0 ? calloc((size_t)count, sizeof *items) : NULL;
    if (count > 0 && !items) bind_check_status(L, GAIT_NO_MEMORY, "abilities");
    for (int i = 0; i < count && items; i++) {
        Ability *old = ability_find(character, names[i]);
        items[i] = old ? *old : ability_named(names[i]);
        if (old) *old = ability_named(NO_NAME);
    }
    lua_pushnil(L);
    for (int i = 0; i < character->abilities.count; i++) {
        Ability *dropped = &character->abilities.items[i];
        bind_set_script(handle->binding, &dropped->script, lua_gettop(L), 0, 0);
        release_settings(&handle->binding->frame, dropped);
    }
    abilities_replace(character, items, count);
    return 0;
}
ENTRY(set_abilities, TAG_CHARACTER)

static lua_Integer integer_field(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    lua_Integer value = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return value;
}

static void read_derived(lua_State *L, int table, World *world, AbilitySettings *settings) {
    settings->start = (Cue)integer_field(L, table, "start");
    settings->stop = (Cue)integer_field(L, table, "stop");
    settings->when = (uint32_t)integer_field(L, table, "when");
    lua_getfield(L, table, "action");
    settings->action = lua_toboolean(L, -1)
                           ? bind_check_name(L, -1, &world->names.actions, "action", true)
                           : NO_NAME;
    lua_getfield(L, table, "inside");
    settings->inside = lua_toboolean(L, -1) ? bind_check_layers(L, -1, world) : 0;
    lua_pop(L, 2);
}

/* pack_ability(world, settings) -> a userdata that any of its characters can be configured from.
 * Beside the plain settings are the cues by number, `when` as a mask, `action` and `inside`. */
static int l_pack_ability(lua_State *L) {
    World *world = bind_check_world(L, 1);
    AbilitySettings *settings = lua_newuserdatauv(L, sizeof *settings, 0);
    *settings = defaults;
    for (const Field *field = plain; field < plain + COUNT_OF(plain); field++) {
        lua_getfield(L, 2, field->name);
        bind_check_field(L, -1, field, world, settings);
        lua_pop(L, 1);
    }
    read_derived(L, 2, world, settings);
    return 1;
}

static void borrow_settings(const EntryFrame *frame, Ability *ability, int packed) {
    lua_State *L = frame->L;
    const AbilitySettings *settings = lua_touserdata(L, packed);
    luaL_argcheck(L, settings && lua_rawlen(L, packed) == sizeof *settings, packed, "not packed");
    lua_pushvalue(L, packed);
    if (ability->settings_ref)
        lua_rawseti(L, frame->instances, ability->settings_ref);
    else
        ability->settings_ref = luaL_ref(L, frame->instances);
    ability->settings = settings;
}

/* configure_ability(character, place, self, packed, blocks, stops, suspended, code, callbacks) */
static int configure_ability(lua_State *L) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    AbilityList *list = &handle->character->abilities;
    Ability *ability = &list->items[(int)bind_check_range(L, 2, "the place", 1, list->count) - 1];
    borrow_settings(&handle->binding->frame, ability, 4);
    ability->blocks = (uint64_t)lua_tointeger(L, 5);
    ability->stops = (uint64_t)lua_tointeger(L, 6);
    ability->suspended = lua_toboolean(L, 7);
    bind_set_script(handle->binding, &ability->script, 3, (int)lua_tointeger(L, 8),
                    (uint32_t)lua_tointeger(L, 9));
    ability_changed(handle->binding->world, handle->character, ability);
    return 0;
}
ENTRY(configure_ability, TAG_CHARACTER)

static int enforce_priority(lua_State *L) {
    abilities_enforce_priority(bind_world_of(L, 1), bind_check_character(L, 1));
    return 0;
}
ENTRY(enforce_priority, TAG_CHARACTER)

void bind_open_ability_list(lua_State *L) {
    static const luaL_Reg functions[] = {{"set_abilities", l_set_abilities},
                                         {"enforce_priority", l_enforce_priority},
                                         {"pack_ability", l_pack_ability},
                                         {"configure_ability", l_configure_ability},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_push_declarations(L, plain_settings, &defaults);
    lua_setfield(L, -2, "ability_settings");
    lua_newtable(L);
    for (int cue = 0; cue < CUE_COUNT; cue++) bind_set_integer(L, cue_names[cue], cue);
    lua_setfield(L, -2, "cues");
    lua_newtable(L);
    for (int i = 0; i < CONDITION_COUNT; i++)
        bind_set_integer(L, condition_info[i].name, (lua_Integer)1 << i);
    lua_setfield(L, -2, "conditions");
}
