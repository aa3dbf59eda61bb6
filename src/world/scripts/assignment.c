#include "world/scripts/assignment.h"

#include "world/abilities/rules.h"
#include "world/parameters/effects.h"
#include "world/parameters/layers.h"

void instance_changed(World *world, Character *character, Instance *instance) {
    instance_resolve(world, character, instance);
    if (instance_script(instance)->kind != KIND_ABILITY) return;
    if (((Ability *)instance)->state.active) effects_refresh(world, character);
    abilities_changed(world, character);
}

void instance_upgrade(World *world, Character *character, Instance *instance,
                      const Preset *preset) {
    const Script *old = instance_script(instance);
    instance->preset = preset;
    instance->settings = &preset->settings;
    if (old == preset->script) return;
    /* A later version of its script has yet to fail. */
    value_put(&instance->changes, PATH("suspended"), &NIL);
    if (instance->self.reference) world->hooks->upgrade(world, character, instance, old->state);
}

/* Checks a value for the parameter at the end of the path, and puts it among an instance's changes.
 * Returns in `changed` whether it was not there already. */
static GaitStatus put_checked(World *world, const Script *script, Instance *instance,
                              const char *const *path, const Value *value, bool *changed) {
    const Value *present = &instance->changes;
    const char *name = NULL;
    for (const char *const *key = path; *key; key++) present = value_get(present, name = *key);
    const Field *field = script_field(script, name);
    Value kept = NIL;
    GaitStatus status = GAIT_OK;
    if (field && field->fixed)
        status = world_fail(world, GAIT_BAD_VALUE, "'%s' cannot be changed in play", name);
    else if (!field || !value_is_nil(value))
        status = script_check(script, name, value, &kept, &world->names, world_error(world));
    *changed = !status && !value_equal(present, &kept);
    if (*changed) status = value_put(&instance->changes, path, &kept);
    value_free(&kept);
    return status;
}

GaitStatus instance_assign(World *world, Character *character, Instance *instance, const char *name,
                           const Value *value) {
    bool changed;
    GaitStatus status = put_checked(world, instance_script(instance), instance,
                                    PATH("assigned", name), value, &changed);
    if (changed) instance_changed(world, character, instance);
    return status;
}

GaitStatus motor_assign(World *world, Character *character, const char *name, const Value *value) {
    if (character->archetype->has_capsules &&
        (strcmp(name, "radius") == 0 || strcmp(name, "height") == 0))
        return world_fail(world, GAIT_BAD_VALUE, "set the %s of its capsules, with set_capsules",
                          name);
    return instance_assign(world, character, &character->scripted.motor, name, value);
}

GaitStatus ability_check_may_override(World *world, const Ability *ability) {
    if (ability && ability->state.active) return GAIT_OK;
    return world_fail(world, GAIT_BAD_VALUE, "only an active ability can override");
}

GaitStatus ability_override(World *world, Character *character, Ability *ability, const char *name,
                            const Value *value) {
    if (ability_check_may_override(world, ability)) return GAIT_BAD_VALUE;
    Instance *instance = &ability->instance, *motor = &character->scripted.motor;
    const Field *field = kind_field(KIND_MOTOR, name);
    if (!field && !script_field(instance_script(instance), name)) {
        Suggestion suggestion = {.word = name};
        script_suggest(instance_script(instance), &suggestion);
        script_suggest(&world->motor, &suggestion);
        return world_fail_unknown(world, "parameter", &suggestion);
    }
    bool changed;
    GaitStatus status =
        put_checked(world, field ? &world->motor : instance_script(instance), instance,
                    PATH("overrides", field ? "motor" : "own", name), value, &changed);
    if (changed) instance_changed(world, character, field ? motor : instance);
    return status;
}

bool ability_has_override(const Ability *ability, const char *name, const Value *value) {
    FOR_EACH_ENTRY(side, value_get(&ability->instance.changes, "overrides"))
    if (!value_is_nil(value) && value_equal(value_get(&side->value, name), value)) return true;
    return false;
}

void instance_suspend(World *world, Character *character, Instance *instance) {
    Value version = gait_integer(instance_script(instance)->version);
    world_defer_failure(world, value_put(&instance->changes, PATH("suspended"), &version));
    instance_changed(world, character, instance);
}

void script_suspend(World *world, Script *script) {
    script->runaway = true;
    if (world->scene.preset) instance_resolve(world, NULL, &world->scene);
    for (size_t i = 0; i < world->crowd.motors.count; i++) {
        Character *character = world_character_at(world, i);
        FOR_EACH_INSTANCE(instance, character->removed ? NULL : character)
        if (instance_script(instance) == script) instance_changed(world, character, instance);
    }
}

GaitStatus character_set_state(World *world, Character *character, const char *name, bool on) {
    size_t place;
    Value flag = on ? gait_boolean(true) : NIL;
    GaitStatus status = state_index(world, character, name, &place);
    if (!status) status = value_put(&character->scripted.attributes, PATH("states", name), &flag);
    if (!status) abilities_refresh_effects(world, character);
    return status;
}

void world_refresh_states(World *world) {
    for (size_t i = 0; i < world->crowd.motors.count; i++) {
        Character *character = world_character_at(world, i);
        if (character->scripted.states && !character->removed && world_is_stepped(world, character))
            abilities_refresh_effects(world, character);
    }
}
