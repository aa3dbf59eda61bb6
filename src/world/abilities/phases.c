#include "world/abilities/phases.h"

#include "world/abilities/phase_switch.h"
#include "world/abilities/rules.h"
#include "world/state/events.h"

double phase_seconds(const World *world, const Character *character, const Ability *ability) {
    return time_since(world, character, phase_began_at(ability));
}

void phases_follow(World *world, Character *character, Instance *instance, const Phase *named) {
    Ability *ability = (Ability *)instance;
    if (named && ability->state.active) ability_switch_phase(world, character, ability, named);
}

GaitStatus phases_request(World *world, Character *character, Ability *ability, const char *name) {
    Phases phases = instance_script(&ability->instance)->phases;
    const Phase *phase = phases_find(phases, name);
    if (!phase) {
        phases_describe_unknown(phases, name, ability_name(ability), world_error(world));
        return GAIT_UNKNOWN_NAME;
    }
    if (!ability->state.active) return world_fail(world, GAIT_REFUSED, "it is not active");
    if (world->nested_starts >= MAX_NESTED_STARTS)
        return world_fail(world, GAIT_TOO_LARGE, "an endless chain of phases was cut off at '%s'",
                          phase->name);
    world->nested_starts++;
    ability_switch_phase(world, character, ability, phase);
    world->nested_starts--;
    return GAIT_OK;
}

/* While it plays a clip, it waits for the end of that one, and not of the play that it replaced. */
static bool ends_wait(const World *world, const Character *character, const Ability *ability,
                      const Event *event) {
    const Value *arguments;
    if (instance_phase(&ability->instance)->wait_for != event->name) return false;
    if (event->name != EVENT_ANIMATION_FINISHED || !phase_clip(ability) ||
        event_arguments(event, &arguments) < 2)
        return true;
    return value_is_text(&arguments[0], phase_clip(ability)) &&
           (value_is_true(&arguments[1]) || phase_seconds(world, character, ability) > 0);
}

void phases_tell(World *world, Character *character, Ability *ability, int32_t handler,
                 const Event *event) {
    Instance *instance = &ability->instance;
    const Phase *phase = ability_phase(ability);
    const Phase *named =
        handler ? world->hooks->handle_event(world, character, instance, handler, event) : NULL;
    if (named)
        phases_follow(world, character, instance, named);
    else if (phase && phase == instance_phase(instance) &&
             ends_wait(world, character, ability, event))
        ability_switch_phase(world, character, ability, NULL);
}

static void resume(World *world, Character *character, Ability *ability) {
    Instance *instance = &ability->instance;
    const Script *script = instance_script(instance);
    bool had_phase = !value_is_nil(value_get(&instance->changes, "phase"));
    const Phase *named =
        phase_call(world, character, ability, script->functions[CALLBACK_RESUME], NULL);
    if (!ability->state.active || instance_phase(instance)) return;
    if (named) {
        /* With these, a version that had no phases did what the phase now does. */
        if (!had_phase) value_put(&instance->changes, PATH("overrides", "own"), &NIL);
        phase_enter(world, character, ability, named);
        abilities_changed(world, character);
    } else if (had_phase) {
        ability_stop(world, character, ability, true);
    } else {
        ability_switch_phase(world, character, ability, script->phases.items);
    }
}

void phases_advance(World *world, Character *character, Ability *ability) {
    const Phase *phase = instance_phase(&ability->instance);
    if (!phase)
        resume(world, character, ability);
    else if (time_reached(world, character, phase_began_at(ability),
                          phase_duration(character, ability, phase)))
        ability_switch_phase(world, character, ability, NULL);
}

/* Only one phase is updated in a tick, or else one press could end two of them. */
void phases_update(World *world, Character *character, Ability *ability) {
    Instance *instance = &ability->instance;
    double dt = character_dt(world, character);
    int32_t update = instance_script(instance)->functions[CALLBACK_UPDATE];
    phases_follow(world, character, instance, phase_call(world, character, ability, update, &dt));
    const Phase *phase = instance_phase(instance);
    if (phase)
        phases_follow(world, character, instance,
                      phase_call(world, character, ability, phase->update, &dt));
}
