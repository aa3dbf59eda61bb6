#include "world/abilities/phase_switch.h"

#include "world/characters/play.h"
#include "world/parameters/effects.h"
#include "world/parameters/layers.h"
#include "world/state/events.h"

/* More phases than this in no time at all are taken for an endless cycle. */
enum { MAX_PHASES_AT_ONCE = 4 * MAX_PHASES };

const Phase *phase_call(World *world, Character *character, Ability *ability, int32_t function,
                        const double *dt) {
    if (!function || ability->instance.suspended) return NULL;
    return world->hooks->call(world, character, &ability->instance, function, dt);
}

static const Value *progress(const Ability *ability, const char *key) {
    return value_get(value_get(&ability->instance.changes, "phase"), key);
}

static void set_progress(World *world, Ability *ability, const char *key, Value value) {
    world_defer_failure(world, value_put(&ability->instance.changes, PATH("phase", key), &value));
}

double phase_began_at(const Ability *ability) {
    return gait_value_number(*progress(ability, "since"));
}

double phase_duration(const Character *character, const Ability *ability, const Phase *phase) {
    if (!phase->duration) return INFINITY;
    return gait_value_number(layers_find(character, &ability->instance, phase->duration).value);
}

static bool is_leaving(const Ability *ability) {
    return value_is_true(progress(ability, "leaving"));
}

const char *phase_clip(const Ability *ability) { return value_text(progress(ability, "clip")); }

/* The new clip begins first, so that it fades in from the old one. */
static void play(World *world, Character *character, Ability *ability, const Phase *phase) {
    const Value *clip = value_get(phase->play, "clip");
    const char *name = value_text(clip), *old = phase_clip(ability);
    if (name && character_play(world, character, name, value_get(phase->play, "options"), NULL)) {
        world->hooks->phase_fault(world, character, &ability->instance, phase->name);
        return;
    }
    if (old && (!name || strcmp(name, old) != 0)) character_stop_playing(world, character, old);
    set_progress(world, ability, "clip", *clip);
}

void phase_enter(World *world, Character *character, Ability *ability, const Phase *phase) {
    set_progress(world, ability, "name", gait_string(phase->name));
    set_progress(world, ability, "since", gait_number(character_now(character)));
    set_progress(world, ability, "leaving", NIL);
    instance_resolve(world, character, &ability->instance);
    effects_refresh(world, character);
    abilities_derive_masks(&character->abilities, &world->names.abilities);
    const char *name = names_text(&world->names.abilities, ability->instance.preset->ability);
    event_send(world, character, EVENT_ABILITY_PHASE, gait_string(name), gait_string(phase->name));
    if (!value_is_nil(phase->play)) play(world, character, ability, phase);
}

/* Runs its on_stop, and settles the `target` if that is NULL. False if the callback has itself
 * stopped the ability, or taken it to another phase. */
static bool leave(World *world, Character *character, Ability *ability, const Phase **target) {
    const Phase *phase = instance_phase(&ability->instance), *named = NULL;
    if (!phase) return true;
    if (phase->on_stop && !is_leaving(ability)) {
        set_progress(world, ability, "leaving", gait_boolean(true));
        named = phase_call(world, character, ability, phase->on_stop, NULL);
        if (!is_leaving(ability)) return false;
    }
    if (!*target) *target = named ? named : phase->next;
    return true;
}

bool phase_switch(World *world, Character *character, Ability *ability, const Phase *target) {
    for (int entered = 0; leave(world, character, ability, &target); entered++) {
        if (!target) return false;
        if (entered == MAX_PHASES_AT_ONCE) {
            text_add(world_error(world), "the phase '%s' is in a cycle of phases that take no time",
                     target->name);
            world->hooks->phase_fault(world, character, &ability->instance, target->name);
            break;
        }
        const Phase *phase = target;
        phase_enter(world, character, ability, phase);
        if (instance_phase(&ability->instance) != phase) break;
        target = phase_call(world, character, ability, phase->on_start, NULL);
        if (instance_phase(&ability->instance) != phase) break;
        if (!target && phase_duration(character, ability, phase) > 0) break;
    }
    return true;
}

int32_t phase_abandon(World *world, Character *character, Ability *ability) {
    const Phase *phase = is_leaving(ability) ? NULL : instance_phase(&ability->instance);
    if (phase_clip(ability)) character_stop_playing(world, character, phase_clip(ability));
    value_put(&ability->instance.changes, PATH("phase"), &NIL);
    instance_resolve(world, character, &ability->instance);
    effects_refresh(world, character);
    return phase ? phase->on_stop : 0;
}
