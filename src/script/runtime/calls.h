/* Calling scripts' functions under the guard, inside an entry. */
#pragma once

#include "script/runtime/profiler.h"

/* As lua_pcall, on the running frame. `acting` is the character whose script it is, or NULL. */
static inline Outcome bind_call(Binding *binding, Character *acting, int arguments, int results,
                                double seconds) {
    World *world = binding->world;
    Character *outer = world->acting;
    if (!binding->running++) world->calls++;
    if (acting) acting->busy++;
    world->acting = acting;
    world->callbacks++;
    Outcome outcome = binding->profiled ? profiler_call(binding, arguments, results, seconds)
                                        : guard_call(binding->guard, binding->frame.L, arguments,
                                                     results, binding->frame.refs + 1, seconds);
    world->callbacks--;
    world->acting = outer;
    if (acting) acting->busy--;
    binding->running--;
    return outcome;
}

/* After a call that was not done: pops its message, and has the library suspend the script. */
void bind_fault(Binding *binding, Character *character, const Instance *instance, Outcome outcome);

/* The hooks of those names. */
void bind_call_movement(World *world, Character *character, Callback callback, float results[2]);
bool bind_call_ability(World *world, Character *character, Instance *instance, Callback callback,
                       const char *other);
const Phase *bind_call_other(World *world, Character *character, Instance *instance,
                             int32_t function, const double *dt);
const Phase *bind_handle_event(World *world, Character *about, Instance *instance, int32_t function,
                               const Event *event);
void bind_phase_fault(World *world, Character *character, Instance *instance, const char *phase);
void bind_observe(World *world, Character *about, const Event *event);
