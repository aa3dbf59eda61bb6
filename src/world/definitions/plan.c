#include "world/definitions/plan.h"

#include <xxhash.h>

Plan *plan_create(Value description) {
    Plan *plan = memory_calloc(1, sizeof *plan);
    if (!plan) {
        value_free(&description);
        return NULL;
    }
    plan->description = description;
    write_value(&plan->encoded, &description);
    plan->digest = XXH3_64bits(plan->encoded.bytes.items, plan->encoded.bytes.count);
    if (!plan->encoded.failed) return plan;
    plan_destroy(plan);
    return NULL;
}

void plan_destroy(Plan *plan) {
    for (size_t i = 0; i < plan->owned.count; i++) {
        preset_free(plan->owned.items[i]);
        memory_free(plan->owned.items[i]);
    }
    memory_free(plan->owned.items);
    memory_free(plan->abilities.items);
    memory_free(plan->choices.items);
    memory_free(plan->encoded.bytes.items);
    value_free(&plan->description);
    value_free(&plan->parts);
    memory_free(plan);
}

GaitStatus plan_add_preset(Plan *plan, Script *script, Value source, Vocabulary *names,
                           Text *error) {
    Preset *preset = &script->preset;
    if (!value_is_nil(&source)) {
        preset = memory_alloc(sizeof *preset);
        if (!preset || !array_push(&plan->owned, preset)) {
            memory_free(preset);
            value_free(&source);
            return GAIT_NO_MEMORY;
        }
        GaitStatus status = preset_init(preset, script, source, names, error);
        if (status) return status;
    }
    if (script->kind == KIND_MOTOR) {
        plan->motor = preset;
        return GAIT_OK;
    }
    Presets *list = script->kind == KIND_ABILITY ? &plan->abilities : &plan->choices;
    return array_push(list, preset) ? GAIT_OK : GAIT_NO_MEMORY;
}

GaitStatus shape_of_capsules(const Value *capsules, MotorShape *shape, Text *error) {
    static const Field fields[] = {
        NAMED_FIELD("from", Capsule, a, FIELD_VEC, .min = -MAX_HEIGHT, .max = MAX_HEIGHT),
        NAMED_FIELD("to", Capsule, b, FIELD_VEC, .min = -MAX_HEIGHT, .max = MAX_HEIGHT),
        FIELD(Capsule, radius, FIELD_FLOAT, .min = MIN_RADIUS, .max = MAX_RADIUS)};
    static const FieldTable table = FIELD_TABLE(fields);
    size_t count = value_table(capsules).length;
    if (count < 1 || count > MOTOR_MAX_CAPSULES || capsules->table.count) {
        text_add(error, "'capsules' must be a list of 1 to %d", MOTOR_MAX_CAPSULES);
        return GAIT_BAD_VALUE;
    }
    *shape = (MotorShape){0};
    FOR_EACH_ITEM(capsule, capsules) {
        GaitStatus status = fields_check(&table, 1, (Value *)capsule, "key", "a capsule", error);
        if (status) return status;
        fields_store(table, capsule, NULL, &shape->capsules[shape->count++]);
        if (value_table(capsule).count == table.count) continue;
        text_add(error, "each of 'capsules' needs from, to and radius");
        return GAIT_BAD_VALUE;
    }
    return GAIT_OK;
}

GaitStatus plan_finish(Plan *plan, Value parts, Text *error) {
    const Value *capsules = value_get(&parts, "capsules"), *color = value_get(&parts, "color");
    const MotorSettings *size = &plan->motor->settings.motor;
    plan->parts = parts;
    plan->states = value_get(&parts, "states");
    plan->input_map = value_get(&parts, "input_map");
    plan->has_capsules = value_is_true(capsules);
    plan->shape = motor_upright_shape(size->radius, size->height);
    if (plan->abilities.count > MAX_ABILITIES || value_table(plan->states).length > MAX_STATES) {
        text_add(error, "a character may list at most %d abilities and %d states", MAX_ABILITIES,
                 MAX_STATES);
        return GAIT_TOO_LARGE;
    }
    bool is_valid = value_is_nil(color) || field_fits(&(Field){.type = FIELD_COLOR}, color);
    FOR_EACH_ITEM(state, plan->states) is_valid &= value_text(value_get(state, "name")) != NULL;
    for (size_t i = 0; i < plan->abilities.count; i++) {
        const Preset *preset = plan->abilities.items[i];
        plan->abilities_digest =
            XXH3_64bits_withSeed(preset->name, strlen(preset->name), plan->abilities_digest);
        for (size_t k = 0; k < i; k++)
            is_valid &= preset->ability != plan->abilities.items[k]->ability;
    }
    if (!is_valid) return GAIT_BAD_VALUE;
    return plan->has_capsules ? shape_of_capsules(capsules, &plan->shape, error) : GAIT_OK;
}

Preset *plan_choice(const Plan *plan, Kind kind, const char *key) {
    for (size_t i = 0; i < plan->choices.count; i++) {
        Preset *preset = plan->choices.items[i];
        if (preset->script->kind == kind && strcmp(preset->script->key, key) == 0) return preset;
    }
    return NULL;
}
