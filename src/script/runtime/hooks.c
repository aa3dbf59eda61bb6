/* The simulation's calls into Lua. Scripts are called under the guard; the library's hooks are
 * trusted, and guard what they call themselves. */
#include "script/runtime/ahead.h"
#include "script/runtime/entry.h"

static void push_call(const EntryFrame *frame, const Script *script, unsigned callback,
                      const Character *character) {
    lua_rawgeti(frame->L, frame->code, script->code + (int)callback);
    lua_rawgeti(frame->L, frame->instances, script->self);
    lua_rawgeti(frame->L, frame->instances, character->handle);
}

/* Takes the message from the top of the stack. */
static void fault(const EntryFrame *frame, const Script *script, Outcome outcome) {
    lua_State *L = frame->L;
    if (outcome != OUTCOME_INTERRUPTED && script->identity) {
        lua_rawgeti(L, frame->code, CODE_FAULT);
        lua_rawgeti(L, frame->instances, script->self);
        lua_pushvalue(L, -3);
        lua_pushboolean(L, outcome == OUTCOME_RAN_AWAY);
        lua_call(L, 3, 0);
    }
    lua_pop(L, 1);
}

/* Pushes a message that names where the callback is defined, as it has already returned. */
static void push_bad_result(const EntryFrame *frame, const Script *script,
                            MovementCallback callback, int result) {
    static const char *const names[MOVEMENT_CALLBACK_COUNT] = {"intent", "yaw", "input"};
    lua_State *L = frame->L;
    lua_Debug function;
    int top = lua_gettop(L);
    const char *shown = bind_push_shown(L, result);
    lua_rawgeti(L, frame->code, script->code + (int)callback);
    lua_getinfo(L, ">S", &function);
    lua_pushfstring(L, "%s:%d: %s must give two finite numbers of at most %d, not %s",
                    bind_file_of(&function), function.linedefined, names[callback],
                    (int)MAX_ACTION_VALUE, shown);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
}

/* A yaw that is left out is no turn; an input that is left out is a mistake. */
static bool read_result(lua_State *L, int index, MovementCallback callback, float *result) {
    int type = lua_type(L, index);
    double value = lua_tonumber(L, index);
    if (type != LUA_TNUMBER && (type != LUA_TNIL || callback != MOVEMENT_YAW)) return false;
    *result = (float)value;
    return fabs(value) <= MAX_ACTION_VALUE;
}

static void call_movement(void *context, Character *character, MovementCallback callback,
                          const float axes[2], float results[2]) {
    Binding *binding = context;
    const EntryFrame *frame = &binding->frame;
    lua_State *L = frame->L;
    const Script *script = &character->movement;
    push_call(frame, script, callback, character);
    lua_pushnumber(L, axes[0]);
    lua_pushnumber(L, axes[1]);
    lua_pushnumber(L, binding->world->dt);
    Outcome outcome = bind_call(binding, 5, 2, CALLBACK_SECONDS);
    if (outcome != OUTCOME_DONE) {
        fault(frame, script, outcome);
        return;
    }
    float x, y;
    bool first_good = read_result(L, -2, callback, &x);
    if (first_good && read_result(L, -1, callback, &y)) {
        results[0] = x;
        results[1] = y;
    } else {
        push_bad_result(frame, script, callback, first_good ? -1 : -2);
        fault(frame, script, OUTCOME_FAILED);
    }
    lua_pop(L, 2);
}

static bool call_ability(void *context, Character *character, const Ability *ability,
                         AbilityCallback callback, const Ability *other) {
    Binding *binding = context;
    const EntryFrame *frame = &binding->frame;
    lua_State *L = frame->L;
    if (callback == ABILITY_TOGGLED) {
        lua_rawgeti(L, frame->code, CODE_TOGGLED);
        lua_rawgeti(L, frame->instances, ability->script.self);
        lua_call(L, 1, 0);
        return true;
    }
    int arguments = 3;
    push_call(frame, &ability->script, callback, character);
    if (other)
        lua_pushstring(L, names_text(&binding->world->names.abilities, other->name));
    else if (callback == ABILITY_UPDATE || callback == ABILITY_WATCH)
        lua_pushnumber(L, binding->world->dt);
    else
        arguments = 2;
    Outcome outcome = bind_call(binding, arguments, 2, CALLBACK_SECONDS);
    if (outcome != OUTCOME_DONE) {
        fault(frame, &ability->script, outcome);
        lua_pushnil(L);
        lua_pushnil(L);
    }
    bool answer = lua_toboolean(L, -2);
    if (!answer && (callback == ABILITY_CAN_START || callback == ABILITY_CAN_STOP)) {
        lua_rawseti(L, frame->code, CODE_REASON);
        lua_pop(L, 1);
    } else {
        lua_pop(L, 2);
    }
    return answer;
}

static int push_event_arguments(lua_State *L, const World *world, const Event *event) {
    if (event->payload) return 0;
    if (event->foot) {
        lua_pushstring(L, event->foot);
        return 1;
    }
    switch (event->name) {
    case EVENT_TRIGGER_ENTER:
    case EVENT_TRIGGER_EXIT: lua_pushinteger(L, event->subject); return 1;
    case EVENT_ABILITY_ACTIVE:
        lua_pushstring(L, names_text(&world->names.abilities, (int)event->subject));
        lua_pushboolean(L, event->flag);
        return 2;
    case EVENT_GROUNDED:
    case EVENT_CRUSHED:
    case EVENT_DEAD: lua_pushboolean(L, event->flag); return 1;
    default: return 0;
    }
}

static void deliver_event(void *context, const Event *event) {
    const Binding *binding = context;
    lua_State *L = binding->frame.L;
    lua_rawgeti(L, binding->frame.code, CODE_EVENT);
    bind_push_world_value(L, 1, VALUE_RECORD);
    lua_pushinteger(L, event->character);
    lua_pushstring(L, names_text(&binding->world->names.events, event->name));
    lua_pushinteger(L, event->payload);
    lua_pushboolean(L, event->cut);
    lua_call(L, 5 + push_event_arguments(L, binding->world, event), 0);
}

static void run_stage(void *context, Stage stage) {
    const EntryFrame *frame = &((const Binding *)context)->frame;
    lua_rawgeti(frame->L, frame->code, CODE_STAGES + stage);
    bind_push_world_value(frame->L, 1, VALUE_RECORD);
    lua_call(frame->L, 1, 0);
}

Hooks bind_hooks(Binding *binding) {
    return (Hooks){binding, call_movement, call_ability, deliver_event, run_stage, bind_send_ahead};
}
