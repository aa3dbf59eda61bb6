#include "script/runtime/calls.h"

#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/values/decode.h"
#include "world/state/events.h"

/* What a task needs to know of a call. */
typedef struct Call {
    Character *character;
    Instance *instance;
    int32_t function;
    const Event *event;
    const char *text;
    bool flag;
    const Phase *named; /* by the function */
} Call;

static void push_sender(lua_State *L, int32_t payload) {
    if (payload)
        bind_push_ref(L, payload);
    else
        lua_pushnil(L);
}

/* The lists have to stay as they are for whoever called the hook, as they do in a callback. */
static void protect_as_callback(World *world, Task *task, Call *call) {
    if (call->character) call->character->busy++;
    world->callbacks++;
    world_defer_failure(world, bind_protect(world, task, call));
    world->callbacks--;
    if (call->character) call->character->busy--;
}

static void report_fault(lua_State *L, void *context) {
    const Call *call = context;
    bind_push_library(L, "fault");
    bind_push_self(L, call->character, call->instance);
    lua_pushstring(L, call->text);
    lua_pushboolean(L, call->flag);
    push_sender(L, bind_binding_of(L, 1)->sender);
    lua_call(L, 5, 0);
}

void bind_fault(Binding *binding, Character *character, const Instance *instance, Outcome outcome) {
    lua_State *L = binding->frame.L;
    Call call = {character, (Instance *)instance, .flag = outcome == OUTCOME_RAN_AWAY,
                 .text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                        : gait_status_text(GAIT_SCRIPT)};
    if (outcome != OUTCOME_INTERRUPTED) protect_as_callback(binding->world, report_fault, &call);
    lua_pop(L, 1);
}

static void make_arguments(lua_State *L, void *context) {
    const Call *call = context;
    bind_push_self(L, call->character, call->instance);
    if (!call->character) return;
    bind_push_handle(L, gait_character(call->character->motor.id));
    if (instance_script(call->instance)->kind == KIND_VIEW)
        bind_push_handle(L, value_of_handle(GAIT_TYPE_CAMERA, call->character->motor.id));
}

/* Pushes a character's function, its `self` and the character. False if memory has run out. */
static inline bool push_call(const Binding *binding, Character *character, Instance *instance,
                             int32_t function) {
    if ((!instance->self.reference || !character->identity.handle) &&
        !world_defer_failure(
            binding->world,
            bind_protect(binding->world, make_arguments, &(Call){character, .instance = instance})))
        return false;
    const StackFrame *frame = &binding->frame;
    lua_rawgeti(frame->L, frame->refs, function);
    lua_rawgeti(frame->L, frame->refs, instance->self.reference);
    lua_rawgeti(frame->L, frame->refs, character->identity.handle);
    return true;
}

/* The callback has already returned, so the message names where it is defined. The result is at
 * REF_REASON. */
static void report_bad_result(lua_State *L, void *context) {
    const Call *call = context;
    lua_Debug function;
    bind_push_ref(L, REF_REASON);
    const char *shown = bind_push_shown(L, lua_gettop(L));
    bind_push_ref(L, call->function);
    lua_getinfo(L, ">S", &function);
    lua_pushfstring(L, "%s:%d: %s must give two finite numbers of at most %d, not %s",
                    bind_file_of(&function), function.linedefined, call->text,
                    (int)MAX_ACTION_VALUE, shown);
    bind_fault(bind_binding_of(L, 1), call->character, call->instance, OUTCOME_FAILED);
}

/* A yaw that is left out is no turn; an input that is left out is a mistake. */
static bool read_result(lua_State *L, int index, Callback callback, float *result) {
    int type = lua_type(L, index);
    double value = lua_tonumber(L, index);
    if (type != LUA_TNUMBER && (type != LUA_TNIL || callback != CALLBACK_YAW)) return false;
    *result = (float)value;
    return fabs(value) <= MAX_ACTION_VALUE;
}

void bind_call_movement(World *world, Character *character, Callback callback, float results[2]) {
    Binding *binding = world->scripts;
    lua_State *L = binding->frame.L;
    Instance *instance = character->movement.current;
    int32_t function = instance_script(instance)->functions[callback];
    if (!push_call(binding, character, instance, function)) return;
    lua_pushnumber(L, character->raw_input[0]);
    lua_pushnumber(L, character->raw_input[1]);
    lua_pushnumber(L, character_dt(world, character));
    Outcome outcome = bind_call(binding, character, 5, 2, CALLBACK_SECONDS);
    if (outcome != OUTCOME_DONE) {
        bind_fault(binding, character, instance, outcome);
        return;
    }
    float x, y;
    bool first_good = read_result(L, -2, callback, &x);
    if (first_good && read_result(L, -1, callback, &y)) {
        results[0] = x;
        results[1] = y;
    } else {
        lua_pushvalue(L, first_good ? -1 : -2);
        lua_rawseti(L, binding->frame.refs, REF_REASON);
        world->reason = NULL;
        world_defer_failure(world, bind_protect(world, report_bad_result,
                                                &(Call){character, instance, function,
                                                        .text = callback_names[callback]}));
    }
    lua_pop(L, 2);
}

/* With the function and its arguments on the stack. */
static bool ask(Binding *binding, Character *character, const Instance *instance, int arguments,
                bool gives_reason) {
    lua_State *L = binding->frame.L;
    Outcome outcome = bind_call(binding, character, arguments, 2, CALLBACK_SECONDS);
    if (outcome != OUTCOME_DONE) {
        bind_fault(binding, character, instance, outcome);
        lua_pushnil(L);
        lua_pushnil(L);
    }
    bool answer = lua_toboolean(L, -2);
    if (!answer && gives_reason) {
        binding->world->reason = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
        lua_rawseti(L, binding->frame.refs, REF_REASON);
        lua_pop(L, 1);
    } else {
        lua_pop(L, 2);
    }
    return answer;
}

static void ask_about_other(lua_State *L, void *context) {
    Call *call = context;
    Binding *binding = bind_binding_of(L, 1);
    if (!push_call(binding, call->character, call->instance, call->function)) return;
    lua_pushstring(L, call->text);
    call->flag = ask(binding, call->character, call->instance, 3, false);
}

bool bind_call_ability(World *world, Character *character, Instance *instance, Callback callback,
                       const char *other) {
    Binding *binding = world->scripts;
    int32_t function = instance_script(instance)->functions[callback];
    if (other) {
        Call call = {character, instance, function, .text = other};
        world_defer_failure(world, bind_protect(world, ask_about_other, &call));
        return call.flag;
    }
    bool takes_dt = callback == CALLBACK_UPDATE;
    if (!push_call(binding, character, instance, function)) return false;
    if (takes_dt) lua_pushnumber(binding->frame.L, character_dt(world, character));
    return ask(binding, character, instance, 2 + takes_dt,
               callback == CALLBACK_CAN_START || callback == CALLBACK_CAN_STOP);
}

static void report_phase_fault(lua_State *L, void *context) {
    const Call *call = context;
    World *world = bind_world_of(L, 1);
    bind_push_library(L, "phase_fault");
    lua_pushstring(L, text_of(&world->error));
    world_error(world);
    bind_push_self(L, call->character, call->instance);
    lua_pushstring(L, call->text);
    lua_call(L, 4, 0);
}

void bind_phase_fault(World *world, Character *character, Instance *instance, const char *phase) {
    protect_as_callback(world, report_phase_fault, &(Call){character, instance, .text = phase});
}

/* Pops a function's result. Only a string names a phase. */
static const Phase *pop_phase(Binding *binding, Character *character, Instance *instance) {
    lua_State *L = binding->frame.L;
    Phases phases = instance_script(instance)->phases;
    const char *name = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    const Phase *phase = phases_find(phases, name);
    if (name && !phase) {
        phases_describe_unknown(phases, name, instance->preset->name, world_error(binding->world));
        bind_phase_fault(binding->world, character, instance, name);
    }
    lua_pop(L, 1);
    return phase;
}

static const Phase *run(Binding *binding, Character *character, Instance *instance, int arguments) {
    bool has_phases = instance_script(instance)->phases.count != 0;
    Outcome outcome = bind_call(binding, character, arguments, has_phases, CALLBACK_SECONDS);
    if (outcome == OUTCOME_DONE) return has_phases ? pop_phase(binding, character, instance) : NULL;
    bind_fault(binding, character, instance, outcome);
    return NULL;
}

const Phase *bind_call_other(World *world, Character *character, Instance *instance,
                             int32_t function, const double *dt) {
    Binding *binding = world->scripts;
    const StackFrame *frame = &binding->frame;
    const Camera *camera = instance_script(instance)->kind == KIND_VIEW ? character->camera : NULL;
    bool is_ready = instance->self.reference && (!character || character->identity.handle) &&
                    (!camera || camera->identity.handle);
    if (!is_ready &&
        !world_defer_failure(
            world, bind_protect(world, make_arguments, &(Call){character, .instance = instance})))
        return NULL;
    lua_rawgeti(frame->L, frame->refs, function);
    lua_rawgeti(frame->L, frame->refs, instance->self.reference);
    if (camera) lua_rawgeti(frame->L, frame->refs, camera->identity.handle);
    lua_rawgeti(frame->L, frame->refs, character ? character->identity.handle : REF_WORLD);
    if (dt) lua_pushnumber(frame->L, *dt);
    return run(binding, character, instance, 2 + (camera != NULL) + (dt != NULL));
}

/* Returns how many there are. */
static int push_event_arguments(lua_State *L, const Event *event) {
    const Value *arguments;
    int count = (int)event_arguments(event, &arguments);
    if (event->payload) {
        bind_push_ref(L, event->payload);
        lua_getfield(L, -1, "n");
        count = (int)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    int payload = lua_gettop(L);
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    for (int i = 0; i < count; i++) {
        if (event->payload)
            lua_rawgeti(L, payload, i + 1);
        else
            bind_push_value(L, &arguments[i]);
    }
    if (event->payload) lua_remove(L, payload);
    return count;
}

static void handle_event(lua_State *L, void *context) {
    Call *call = context;
    Binding *binding = bind_binding_of(L, 1);
    bind_push_ref(L, call->function);
    bind_push_self(L, call->character, call->instance);
    const Event *event = call->event;
    bind_push_handle(L, event->prop ? gait_body(event->prop) : gait_character(event->character));
    call->named = run(binding, call->character, call->instance, 2 + push_event_arguments(L, event));
}

const Phase *bind_handle_event(World *world, Character *about, Instance *instance, int32_t function,
                               const Event *event) {
    Binding *binding = world->scripts;
    Call call = {instance == &world->scene ? NULL : about, instance, function, .event = event};
    binding->sender = event->payload;
    world_defer_failure(world, bind_protect(world, handle_event, &call));
    binding->sender = 0;
    return call.named;
}

static void observe(lua_State *L, void *context) {
    const Event *event = ((const Call *)context)->event;
    bind_push_library(L, event->cut ? "cut_off_events" : "observe");
    (event->prop ? bind_push_body : bind_push_character)(L, event->prop ? event->prop
                                                                        : event->character);
    lua_pushstring(L, event_name(bind_world_of(L, 1), event));
    if (event->cut) push_sender(L, event->payload);
    lua_call(L, 3 + (event->cut ? 1 : push_event_arguments(L, event)), 0);
}

void bind_observe(World *world, Character *about, const Event *event) {
    protect_as_callback(world, observe, &(Call){about, .event = event});
}
